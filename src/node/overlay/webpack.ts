/** The overlay as a plugin of webpack 5, of whose types this states the part that it uses. */
import { type OverlayOptions, readOptions } from './options.js'
import { Overlay, PLUGIN_NAME } from './overlay.js'
import { moduleSource } from './stand-in.js'
import { NOBLE_IMPORT } from './table.js'

interface Request {
  request: string
  context: string
  contextInfo: { issuer: string }
  dependencyType: string
}

interface Factory {
  hooks: {
    resolve: { tapPromise(name: string, callback: (request: Request) => Promise<undefined>): void }
  }
  getResolver(
    type: 'normal',
    options: { dependencyType: string },
  ): {
    resolve(
      info: object,
      folder: string,
      request: string,
      context: object,
      done: (error: unknown, file?: string | false) => void,
    ): void
  }
}

interface Compiler {
  context: string
  hooks: {
    normalModuleFactory: { tap(name: string, callback: (factory: Factory) => void): void }
    done: {
      tap(name: string, callback: (stats: { compilation: { warnings: Error[] } }) => void): void
    }
  }
  webpack: { WebpackError: new (message: string) => Error }
  getInfrastructureLogger(name: string): { info(message: string): void }
}

export interface WebpackPlugin {
  /** Takes webpack's compiler. */
  apply(compiler: object): void
}

/** Stand-ins are data URLs, which begin with this. */
const STAND_IN = `data:text/javascript;plugin=${PLUGIN_NAME};base64,`

/** The file that webpack would take, by the conditions of `import` or of `require`. */
function originalOf(
  factory: Factory,
  { request, context, dependencyType }: Request,
): Promise<string | false | undefined> {
  const resolver = factory.getResolver('normal', { dependencyType })
  return new Promise((resolve) =>
    resolver.resolve({}, context, request, {}, (_, file) => resolve(file)),
  )
}

/** For webpack's `plugins`: makes the packages that are built on noble run on these kernels. */
export function webpack(options: OverlayOptions = {}): WebpackPlugin {
  const settings = readOptions(options)
  function apply(compiler: Compiler): void {
    const overlay = new Overlay(settings)
    compiler.hooks.normalModuleFactory.tap(PLUGIN_NAME, (factory) => {
      // Externals have been taken out before this hook.
      factory.hooks.resolve.tapPromise(PLUGIN_NAME, async (data) => {
        // A stand-in gets curvewatt as the application does, wherever its importer lies.
        if (data.contextInfo.issuer.startsWith(STAND_IN)) data.context = compiler.context
        const original = NOBLE_IMPORT.test(data.request) && (await originalOf(factory, data))
        const standIn = original && overlay.standInFor(data.request, original)
        if (standIn)
          data.request = STAND_IN + Buffer.from(moduleSource(standIn, original)).toString('base64')
        return undefined
      })
    })
    compiler.hooks.done.tap(PLUGIN_NAME, ({ compilation }) => {
      const { account, warning } = overlay
      // A script that calls webpack need not print the compilation's warnings.
      compiler
        .getInfrastructureLogger(PLUGIN_NAME)
        .info([account, warning].filter(Boolean).join('\n'))
      if (warning) compilation.warnings.push(new compiler.webpack.WebpackError(warning))
    })
  }
  return { apply }
}
