import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { generateInFull } from '@robotsmith/core/generate'
import { expect, onTestFinished, test } from 'vitest'
import { assetsOf } from './assets.js'

test.each([
  ['pages/index.js', 'export const getStaticProps = () => ({ props: {} })', ['assets-blocked']],
  ['pages/a/[id].tsx', "export { getServerSideProps } from '../../props'", ['assets-blocked']],
  ['pages/index.js', 'export default () => null', []],
  ['pages/api/a.js', '// getStaticProps', []],
  ['app/page.js', 'export default () => null', []],
])('a rule for /_next/data/, where %s has %j', (name, source, codes) => {
  const root = mkdtempSync(join(tmpdir(), 'assets-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  mkdirSync(dirname(join(root, name)), { recursive: true })
  writeFileSync(join(root, name), source)
  const assets = assetsOf({ basePath: '/shop', assetPrefix: 'https://cdn.example' }, join(root, 'pages'))
  const { diagnostics } = generateInFull({ disallow: '/shop/_next/data/*.json' }, { env: {}, assets })
  expect(diagnostics.map(({ code }) => code)).toEqual(codes)
})
