// Runs the compiler's checks and ESLint on one reading of the code. Run apart, as an editor runs
// them, each works out every type for itself.
import { ESLint } from 'eslint';
import ts from 'typescript';

const PROJECTS = ['tsconfig.json', 'src/surfaces/ui/tsconfig.json'];

const REPORT_HOST = {
  getCanonicalFileName: (name) => name,
  getCurrentDirectory: () => process.cwd(),
  getNewLine: () => '\n',
};

function programOf(path) {
  const host = {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic(problem) {
      throw new Error(ts.formatDiagnostic(problem, REPORT_HOST));
    },
  };
  const config = ts.getParsedCommandLineOfConfigFile(ts.sys.resolvePath(path), {}, host);
  return ts.createProgram({
    rootNames: config.fileNames,
    options: config.options,
    configFileParsingDiagnostics: config.errors,
  });
}

/** The page's project imports the kernel's types, whose files the first project has checked. */
function typeErrorsOf(programs) {
  const checked = new Set();
  return programs.flatMap((program) => {
    const files = program.getSourceFiles().filter(({ fileName }) => !checked.has(fileName));
    files.forEach(({ fileName }) => checked.add(fileName));
    return [
      ...program.getConfigFileParsingDiagnostics(),
      ...program.getOptionsDiagnostics(),
      ...program.getGlobalDiagnostics(),
      ...files.flatMap((file) => program.getSyntacticDiagnostics(file)),
      ...files.flatMap((file) => program.getSemanticDiagnostics(file)),
    ];
  });
}

const programs = PROJECTS.map(programOf);
const typeErrors = typeErrorsOf(programs);
process.stdout.write(ts.formatDiagnostics(typeErrors, REPORT_HOST));

const eslint = new ESLint({
  overrideConfig: {
    files: ['**/*.{ts,tsx}'],
    ignores: ['test/**'],
    languageOptions: { parserOptions: { projectService: false, programs } },
  },
});
const results = await eslint.lintFiles('.');
process.stdout.write(await (await eslint.loadFormatter()).format(results));

if (typeErrors.length > 0 || results.some(({ errorCount }) => errorCount > 0)) {
  process.exitCode = 1;
}
