import ts from 'typescript';
import { anyOf, compact, type Form, objectOf, type Shape, type Snapshot } from './shape.js';

const { TypeFlags, SymbolFlags, SignatureKind } = ts;

/** As strict as the packages that `devlog adapter new` makes. */
export function compile(files: string[], more: ts.CompilerOptions = {}): ts.Program {
  return ts.createProgram(files, {
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es2023.d.ts'],
    types: ['node'],
    strict: true,
    noUncheckedIndexedAccess: true,
    noEmit: true,
    ...more,
  });
}

/** The exports of some entry points, given by the name that each is imported under. */
export function snapshotOfTypes(program: ts.Program, files: Record<string, string>): Snapshot {
  const checker = program.getTypeChecker();
  const exported = Object.entries(files).flatMap(([specifier, file]) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
      .map((symbol) => ({
        name: `${specifier} ${symbol.name}`,
        symbol: symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
      })),
  );
  const isType = ({ symbol }) => !(symbol.flags & SymbolFlags.Value);
  const names = new Map(exported.filter(isType).map(({ symbol, name }) => [symbol, name]));
  const reader = new TypeReader(program, names);
  const entries = exported.map(({ name, symbol }) => [
    name,
    names.has(symbol)
      ? { is: reader.spellOut(checker.getDeclaredTypeOfSymbol(symbol)) }
      : { answers: reader.spellOut(checker.getTypeOfSymbol(symbol)) },
  ]);
  return Object.fromEntries(entries.sort(([first], [second]) => (first < second ? -1 : 1)));
}

class TypeReader {
  private readonly checker: ts.TypeChecker;

  constructor(
    private readonly program: ts.Program,
    private readonly names: Map<ts.Symbol, string>,
  ) {
    this.checker = program.getTypeChecker();
  }

  spellOut(type: ts.Type): Shape {
    if (type.flags & (TypeFlags.Any | TypeFlags.Unknown)) {
      return 'any';
    }
    if (type.isUnion()) {
      return this.union(type.types);
    }
    if (type.isStringLiteral() || type.isNumberLiteral()) {
      return { type: typeof type.value, values: [type.value] };
    }
    if (type.flags & TypeFlags.TypeParameter) {
      return 'generic';
    }
    const isStructure = type.flags & (TypeFlags.Object | TypeFlags.Intersection);
    return isStructure ? this.structure(type) : this.checker.typeToString(type);
  }

  private shapeOf(type: ts.Type): Shape {
    const name = this.names.get(type.aliasSymbol) ?? this.names.get(type.symbol);
    return name ? `#${name}` : this.spellOut(type);
  }

  /** To the compiler, `boolean` is `true | false`. */
  private union(types: readonly ts.Type[]): Shape {
    const shapes = types.map((type) => this.shapeOf(type));
    const isTruth = (shape: Shape) => shape === 'true' || shape === 'false';
    const others = shapes.filter((shape) => !isTruth(shape));
    return anyOf(shapes.length - others.length === 2 ? [...others, 'boolean'] : shapes);
  }

  private structure(type: ts.Type): Shape {
    const { checker } = this;
    const isNamed = type.symbol?.flags & (SymbolFlags.Interface | SymbolFlags.Class);
    if (isNamed && this.isForeign(type.symbol)) {
      const [item] = checker.getTypeArguments(type as ts.TypeReference);
      const name = checker.isArrayType(type) ? 'array' : type.symbol.name;
      return compact({ type: name, items: item && this.shapeOf(item) });
    }
    const [signature] = [SignatureKind.Call, SignatureKind.Construct].flatMap((kind) =>
      checker.getSignaturesOfType(type, kind),
    );
    return signature ? this.callable(signature) : this.object(type);
  }

  private callable(signature: ts.Signature): Form {
    const parameters = signature.parameters.map((parameter, index) =>
      this.field(
        String(index + 1),
        parameter,
        !this.checker.isOptionalParameter(parameter.valueDeclaration as ts.ParameterDeclaration),
      ),
    );
    const returns = this.shapeOf(signature.getReturnType());
    return { type: 'function', parameters: objectOf(parameters).fields, returns };
  }

  private object(type: ts.Type): Shape {
    const fields = type
      .getProperties()
      .map((each) => this.field(each.name, each, !(each.flags & SymbolFlags.Optional)));
    const others = type.getStringIndexType();
    return compact({ ...objectOf(fields), others: others && this.shapeOf(others) });
  }

  private field(name: string, symbol: ts.Symbol, isRequired: boolean): [string, boolean, Shape] {
    const type = this.checker.getTypeOfSymbol(symbol);
    if (isRequired || !type.isUnion()) {
      return [name, isRequired, this.shapeOf(type)];
    }
    const present = type.types.filter(({ flags }) => !(flags & TypeFlags.Undefined));
    return [name, isRequired, this.union(present)];
  }

  /** The language's own, or Node's. */
  private isForeign({ declarations }: ts.Symbol): boolean {
    const file = declarations[0].getSourceFile();
    return this.program.isSourceFileDefaultLibrary(file) || file.fileName.includes('/@types/node/');
  }
}
