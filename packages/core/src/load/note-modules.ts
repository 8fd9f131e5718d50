import nodeModule from 'node:module'
import { isAbsolute } from 'node:path'
import { noteAccess } from './record-reads.js'

type LoadHook = (url: string, context: object, next: (url: string, context: object) => unknown) => unknown

function note(url: string): void {
  if (url.startsWith('file:')) noteAccess(new URL(url), 'content')
  else if (isAbsolute(url)) noteAccess(url, 'content')
}

/** Node's own loader reads some modules without `fs`. This records those too, for as long as the thread lives. */
export async function noteModules(): Promise<void> {
  const { registerHooks } = nodeModule as { registerHooks?(hooks: { load: LoadHook }): void }
  if (registerHooks)
    registerHooks({
      load(url, context, next) {
        note(url)
        return next(url, context)
      },
    })
  // Before Node 22.15, only the debugger is told of every module.
  else if (process.features.inspector) {
    const session = new (await import('node:inspector')).Session()
    session.connect()
    session.on('Debugger.scriptParsed', ({ params }) => note(params.url))
    session.on('Debugger.scriptFailedToParse', ({ params }) => note(params.url))
    session.post('Debugger.enable')
    session.post('Debugger.setSkipAllPauses', { skip: true })
  }
}
