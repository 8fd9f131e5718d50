// jiti turns imports into property reads, so a name that doesn't exist would be `undefined`, and its rules be lost.

interface Specifier {
  type: string
  importKind?: string
  exportKind?: string
  imported?: Name
  local: Name
}

interface Name {
  name?: string
  value?: string
}

interface Statement {
  node: { source?: { value: string } | null; specifiers: Specifier[]; importKind?: string; exportKind?: string }
  scope: { generateUid(name: string): string }
  insertAfter(nodes: unknown): void
}

interface Babel {
  template: { statements: { ast(code: string): unknown } }
}

function nameTakenBy({ type, imported, local, importKind, exportKind }: Specifier): string | undefined {
  if (importKind === 'type' || exportKind === 'type') return undefined
  if (type === 'ImportDefaultSpecifier') return 'default'
  const taken = type === 'ExportSpecifier' ? local : imported
  return taken?.name ?? taken?.value
}

/** A Babel plugin that makes such an import throw, as it does in Node. Imports of types are gone by the time it runs. */
export function checkImports({ template }: Babel): object {
  const check = (path: Statement): void => {
    const { source, specifiers, importKind, exportKind } = path.node
    const names = specifiers.flatMap((specifier) => nameTakenBy(specifier) ?? [])
    if (!source || names.length === 0 || importKind === 'type' || exportKind === 'type') return
    const [all, from] = [path.scope.generateUid('exports'), JSON.stringify(source.value)]
    path.insertAfter(
      template.statements.ast(`import * as ${all} from ${from}
        for (const name of ${JSON.stringify(names)})
          if (!(name in Object(${all}))) throw new Error(JSON.stringify(${from}) + ' has no export named ' + name + '.')`),
    )
  }
  return { visitor: { ImportDeclaration: check, ExportNamedDeclaration: check } }
}
