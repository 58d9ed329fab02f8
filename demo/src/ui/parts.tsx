/** The small pieces that every view is made of. */

import type { ComponentChildren } from 'preact'

export interface Parent {
  readonly children?: ComponentChildren
}

interface ButtonProps extends Parent {
  readonly onClick: () => unknown
  readonly look?: 'primary' | 'small'
  /** What a screen reader says, where the visible text needs its surroundings. */
  readonly label?: string
  /** A resting button does nothing. It is never `disabled`, which would drop the focus. */
  readonly resting?: boolean
  /** For a button that goes when pressed: a double click's second half must not press the next. */
  readonly once?: boolean
}

export const Button = ({ onClick, look, label, resting, once, children }: ButtonProps) => (
  <button
    type="button"
    class={`button ${look ?? ''}`}
    aria-label={label}
    aria-disabled={resting}
    onClick={({ detail: clicks }) => resting || (once && clicks > 1) || onClick()}
  >
    {children}
  </button>
)

/** A view's heading and the sentence under it. */
export const Intro = ({ title, children }: Parent & { title: string }) => (
  <div class="intro">
    <h1>{title}</h1>
    <p>{children}</p>
  </div>
)

export const Hint = ({ children }: Parent) => <p class="hint">{children}</p>

export const Badge = ({ tone, children }: Parent & { tone: string }) => (
  <span class={`badge ${tone}`}>{children}</span>
)

export interface Headline {
  readonly label: string
  readonly figure: string
  readonly detail: string
}

export const Headlines = ({ items }: { items: readonly Headline[] }) => (
  <div class="stats">
    {items.map(({ label, figure, detail }) => (
      <div class="stat" key={label}>
        <span class="stat-label">{label}</span>
        <strong>{figure}</strong>
        <span class="hint">{detail}</span>
      </div>
    ))}
  </div>
)

export const Caveats = ({ items }: { items: readonly string[] }) => (
  <ul class="caveats">
    {items.map((text) => (
      <li key={text}>{text}</li>
    ))}
  </ul>
)

export interface KeyItem {
  readonly label: string
  readonly fill: string
  /** Written on the swatch. */
  readonly mark?: string
}

/** What a chart's colours stand for. */
export const Legend = ({ items }: { items: readonly KeyItem[] }) => (
  <ul class="legend">
    {items.map(({ label, fill, mark }) => (
      <li key={label}>
        <i style={{ background: fill }}>{mark}</i>
        {label}
      </li>
    ))}
  </ul>
)

/** Stands where something should have been fetched. A browser may not ask twice without a reload. */
export const LoadFailure = ({ what, problem }: { what: string; problem: string }) => (
  <div class="warning bar" role="alert">
    <p>
      {what} could not be loaded. Is the server still running? ({problem})
    </p>
    <Button onClick={() => location.reload()}>Reload the page</Button>
  </div>
)
