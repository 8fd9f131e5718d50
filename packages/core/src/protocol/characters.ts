/**
 * `text.charCodeAt(at)`, for hot loops. V8 holds strings in many forms, such as slices of a file and joined parts,
 * and code that has met several of them looks the method up again on every call.
 */
export const codeAt = (text: string, at: number): number => String.prototype.charCodeAt.call(text, at)
