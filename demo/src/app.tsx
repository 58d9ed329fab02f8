/** The page's frame: its header, one view at a time, and the dock. */

import type { ComponentType } from 'preact'
import { useErrorBoundary, useLayoutEffect } from 'preact/hooks'
import { Dock } from './dock.js'
import { currentSource } from './energy/source.js'
import { allEntries, entries } from './list/entry.js'
import { whyNoStorage } from './list/restore.js'
import { linkTo, unknownChoices, type ViewName, view, viewNames } from './selection.js'
import { counted, messageOf } from './ui/format.js'
import { Button, Intro, LoadFailure } from './ui/parts.js'
import { switchTheme } from './ui/theme.js'
import { useLoaded } from './ui/use-loaded.js'
import { CompareView } from './views/compare.js'

/** Each view but the first is fetched, with the modules that it needs, when it is opened. */
const views: Record<ViewName, { title: string; load(): Promise<ComponentType> }> = {
  compare: { title: 'Compare', load: async () => CompareView },
  energy: { title: 'Energy', load: async () => (await import('./views/energy.js')).EnergyView },
  exchange: {
    title: 'Exchange',
    load: async () => (await import('./views/exchange.js')).ExchangeView,
  },
  lab: { title: 'Lab', load: async () => (await import('./lab/view.js')).LabView },
  papers: { title: 'Papers', load: async () => (await import('./views/papers.js')).PapersView },
  results: { title: 'Results', load: async () => (await import('./views/results.js')).ResultsView },
}

function SourceChip() {
  const { basis, label } = currentSource()
  // A phone has room for the source alone.
  const [source, scope] = label.split(/(?= \()(.*)/s)
  return (
    <a class="source" href={linkTo('energy')} data-basis={basis}>
      <span class="source-label">Joules: </span>
      {source}
      <span class="source-label">{scope}</span>
    </a>
  )
}

const themeLabel = 'Switch between light and dark'

const Header = () => (
  <header>
    <div class="page masthead">
      <span class="brand">
        <img src="icon.svg" alt="" width={28} height={28} />
        <span>curvewatt</span>
      </span>
      <nav aria-label="Views">
        {viewNames.map((name) => (
          <a key={name} href={linkTo(name)} aria-current={view.value === name ? 'page' : undefined}>
            {views[name].title}
            {name === 'results' && entries.value.length > 0 && (
              <span class="count" aria-hidden="true">
                {entries.value.length}
              </span>
            )}
          </a>
        ))}
      </nav>
      <SourceChip />
      <button
        type="button"
        class="theme"
        aria-label={themeLabel}
        title={themeLabel}
        onClick={switchTheme}
      />
    </div>
  </header>
)

function StorageWarning() {
  const problems = allEntries.value.flatMap(({ whyUnstored }) => whyUnstored ?? [])
  const problem = problems[0] ?? whyNoStorage.value
  if (!problem) return null
  const what = problems.length > 0 ? counted(problems.length, 'result') : 'Results'
  return (
    <p class="warning caution" role="status">
      {problem} {what} will last only until this page is closed or reloaded. Download what you want
      to keep.
    </p>
  )
}

const LinkWarnings = () => (
  <>
    {unknownChoices().map(({ key, given, fallback, forget }) => (
      <div key={key} class="warning caution bar" role="status">
        <p>
          The link asks for the {key} “{given.slice(0, 60)}”, which this page does not have. It uses{' '}
          {fallback ? `“${fallback}”` : 'the usual one'} instead.
        </p>
        <Button look="small" onClick={forget}>
          Dismiss
        </Button>
      </div>
    ))}
  </>
)

function View({ name }: { name: ViewName }) {
  const { title, load } = views[name]
  const { value: Content, problem } = useLoaded(load, name)
  const [error] = useErrorBoundary()
  useLayoutEffect(() => {
    document.title = `${title} · curvewatt`
    scrollTo(0, 0)
  }, [title])
  if (!problem && !error) return Content ? <Content /> : null
  return (
    <div class="stack">
      <Intro title={title} />
      {problem && <LoadFailure what={title} problem={problem} />}
      {error && (
        <p class="warning" role="alert">
          {title} could not be drawn. {messageOf(error)}
        </p>
      )}
    </div>
  )
}

const Main = () => (
  <main class="page">
    <div class="stack warnings">
      <StorageWarning />
      <LinkWarnings />
    </div>
    <View key={view.value} name={view.value} />
  </main>
)

export const App = () => (
  <>
    <Header />
    <Main />
    <footer class="page hint">
      Everything runs in this browser, and results are kept in its storage. No result, key or file
      is sent anywhere.
    </footer>
    <Dock />
  </>
)
