import type { ErrorCode } from '../diagnostics/codes.js'
import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import type { OneOrMany } from './types.js'
import { keyPath, type Placed, type ReportMistake } from './values.js'

type ItemOf<List> = List extends readonly (infer Item)[] ? NonNullable<Item> : NonNullable<List>

/** A key that takes a list or a single value, and may be left out. */
export type ListField<Item = string> = Field<OneOrMany<Item> | undefined>

/** A part of the config that is being read. It knows its own place, so a mistake is reported where it stands. */
export class Field<T = string> implements Placed<T> {
  constructor(
    readonly value: T,
    readonly path: string,
    private readonly onMistake: ReportMistake,
  ) {}

  at<Holder, Key extends keyof Holder & string>(this: Field<Holder>, key: Key): Field<Holder[Key]> {
    return new Field(this.value[key], keyPath(this.path, key), this.onMistake)
  }

  /** The items of a list, or a single value as the only item. One that is `undefined` is left out. */
  items<List>(this: Field<List>): Field<ItemOf<List>>[] {
    const { value, path } = this
    if (!Array.isArray(value)) return value === undefined ? [] : [this as Field<ItemOf<List>>]
    return value.flatMap((item, index) =>
      item === undefined ? [] : new Field(item, `${path}[${index}]`, this.onMistake),
    )
  }

  /** The keys of an object with their values. One that is `undefined` is left out. */
  entries<Holder>(this: Field<Holder | undefined>): [string, Field<NonNullable<Holder[keyof Holder]>>][] {
    return Object.entries(this.value ?? {})
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => [
        key,
        new Field(value as NonNullable<Holder[keyof Holder]>, keyPath(this.path, key), this.onMistake),
      ])
  }

  /** Another value in the same place, such as the trimmed text. */
  with<Other>(value: Other): Field<Other> {
    return new Field(value, this.path, this.onMistake)
  }

  /** Gives an empty list, so that a reader can return it in place of the value. */
  report(diagnostic: Diagnostic, path = this.path): [] {
    this.onMistake(diagnostic, path)
    return []
  }

  /** Reports a mistake in the value. */
  refuse(message: string, hint: string, code: ErrorCode = 'invalid-value'): [] {
    return this.report(mistake(code, message, hint))
  }
}
