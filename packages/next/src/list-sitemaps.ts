// Run as a process: prints, on its last line, the files of one compiled sitemap route.
import { createRequire } from 'node:module'

interface CompiledRoute {
  routeModule: {
    ensureUserland?(): Promise<void>
    userland: { generateStaticParams(context: object): Promise<{ __metadata_id__: string }[]> }
  }
}

const file = process.argv[2] ?? ''
const load = createRequire(file)
load('next/dist/server/node-environment')
const { routeModule }: CompiledRoute = await load(file)
await routeModule.ensureUserland?.()
const params = await routeModule.userland.generateStaticParams({})
// The route may have left a database connection open.
process.stdout.write(`\n${JSON.stringify(params.map((each) => each.__metadata_id__))}`, () => process.exit())
