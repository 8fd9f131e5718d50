// Builds the three playground sites and prints their files. ROBOTS_ENV=preview shows a closed deployment.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'

const FILES = ['playground/vite/dist/robots.txt', 'playground/astro/dist/robots.txt']
// Next serves the file from a route, which answers from this.
const NEXT_POLICY = 'playground/next/.next/robotsmith-policy.json'

const { status } = spawnSync('turbo run build --filter=./playground/*', {
  shell: true,
  stdio: 'inherit',
  env: {
    ROBOTS_ENV: 'production',
    TURBO_TELEMETRY_DISABLED: '1',
    NEXT_TELEMETRY_DISABLED: '1',
    ASTRO_TELEMETRY_DISABLED: '1',
    ASTRO_DISABLE_UPDATE_CHECK: 'true',
    ...process.env,
  },
})
if (status !== 0) process.exit(1)
for (const file of FILES) console.log(`── ${file}\n\n${readFileSync(file, 'utf8')}`)
const { environments, build } = JSON.parse(readFileSync(NEXT_POLICY, 'utf8'))
console.log(`── playground/next, at /robots.txt\n\n${environments.find(({ name }) => name === build.environment).text}`)
