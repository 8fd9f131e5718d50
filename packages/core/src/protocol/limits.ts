/** Google reads no further, and RFC 9309 §2.5 asks no more of any crawler. */
export const MAX_FILE_BYTES = 500 * 1024

/** The most that robotsmith reads. */
export const MAX_INPUT_BYTES = 10 * 1024 * 1024

/** Google's parser cuts a line here. */
export const MAX_LINE_BYTES = 16_663

const encoder = new TextEncoder()

/** One UTF-16 unit takes one to three bytes, so most texts need no counting. */
export function exceedsBytes(text: string, limit: number): boolean {
  return text.length > limit || (text.length * 3 > limit && encoder.encode(text).length > limit)
}

/** The start of `text` that fits in `limit` bytes. */
export function cutToBytes(text: string, limit: number): string {
  return text.length * 3 > limit ? text.slice(0, encoder.encodeInto(text, new Uint8Array(limit)).read) : text
}
