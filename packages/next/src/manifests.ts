import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isFile } from 'robotsmith/internal'

export function readManifest<T>(distDir: string, name: string): T | undefined {
  const file = join(distDir, name)
  return isFile(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined
}
