import { extname } from 'node:path'
import zlib from 'node:zlib'

export interface Packing {
  pack(bytes: Buffer): Buffer
  unpack(bytes: Buffer): Buffer
}

export const PACKED_ENDINGS = ['.gz', '.br', '.zst']

const asItIs = (bytes: Buffer): Buffer => bytes
// Node has these from 22.15.
const { zstdCompressSync, zstdDecompressSync } = zlib as unknown as Partial<Record<string, Packing['pack']>>

/** How a file is packed, by its name. Gives nothing for a format that this Node lacks. */
export function packingOf(name: string): Packing | undefined {
  switch (extname(name).toLowerCase()) {
    case '.gz':
      return { pack: (bytes) => zlib.gzipSync(bytes, { level: 9 }), unpack: zlib.gunzipSync }
    case '.br': {
      // The top quality takes ten times as long.
      const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: 9 }
      return { pack: (bytes) => zlib.brotliCompressSync(bytes, { params }), unpack: zlib.brotliDecompressSync }
    }
    case '.zst':
      return zstdCompressSync && zstdDecompressSync && { pack: zstdCompressSync, unpack: zstdDecompressSync }
    default:
      return { pack: asItIs, unpack: asItIs }
  }
}
