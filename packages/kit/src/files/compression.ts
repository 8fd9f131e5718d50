import { readFileSync } from 'node:fs'
import { extname } from 'node:path'
import zlib from 'node:zlib'

type Convert = (bytes: Buffer) => Buffer

interface Compression {
  compress: Convert
  decompress: Convert
}

export const COMPRESSED_ENDINGS = ['.gz', '.br', '.zst']

/** The name of the file that a compressed copy stands in for. */
export const uncompressedName = (name: string): string => name.replace(/\.(gz|br|zst)$/i, '')

// Node has these from 22.15.
const { zstdCompressSync, zstdDecompressSync } = zlib as unknown as Partial<Record<string, Convert>>

/** How a file is compressed, by its name. Gives nothing for a format that this Node lacks. */
export function compressionOf(name: string): Compression | undefined {
  switch (extname(name).toLowerCase()) {
    case '.gz':
      return { compress: (bytes) => zlib.gzipSync(bytes, { level: 9 }), decompress: zlib.gunzipSync }
    case '.br': {
      // The top quality takes ten times as long.
      const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: 9 }
      return { compress: (bytes) => zlib.brotliCompressSync(bytes, { params }), decompress: zlib.brotliDecompressSync }
    }
    case '.zst':
      return zstdCompressSync && zstdDecompressSync && { compress: zstdCompressSync, decompress: zstdDecompressSync }
    default:
      return { compress: (bytes) => bytes, decompress: (bytes) => bytes }
  }
}

/** What a file or a compressed copy holds. Gives nothing for one that can't be read. */
export function contentOf(path: string): Buffer | undefined {
  try {
    return compressionOf(path)?.decompress(readFileSync(path))
  } catch {
    return undefined
  }
}
