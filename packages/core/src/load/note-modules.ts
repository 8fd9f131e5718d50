import nodeModule from 'node:module'
import { isAbsolute } from 'node:path'
import { noteAccess } from './record-reads.js'

type LoadHook = (url: string, context: object, next: (url: string, context: object) => unknown) => unknown

function note(url: string): void {
  if (url.startsWith('file:')) noteAccess(new URL(url), 'content')
  else if (isAbsolute(url)) noteAccess(url, 'content')
}

/**
 * Node's own loader reads some modules without `fs`. This records those too, for as long as the thread lives.
 * It rejects in a runtime that has no way to tell.
 */
export async function noteModules(): Promise<void> {
  const { registerHooks } = nodeModule as { registerHooks?(hooks: { load: LoadHook }): void }
  const load: LoadHook = (url, context, next) => {
    note(url)
    return next(url, context)
  }
  if (registerHooks) return void registerHooks({ load })

  // Before Node 22.15, only the debugger is told of every module.
  const session = new (await import('node:inspector/promises')).Session()
  session.connect()
  session.on('Debugger.scriptParsed', ({ params }) => note(params.url))
  session.on('Debugger.scriptFailedToParse', ({ params }) => note(params.url))
  await session.post('Debugger.enable')
  await session.post('Debugger.setSkipAllPauses', { skip: true })
}
