import js from '@eslint/js';
import vue from 'eslint-plugin-vue';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const LIBRARIES = ['contract', 'workbook', 'table', 'split', 'collect', 'library', 'datasets', 'delivery', 'platform'];

/** Which of our libraries each folder may import. */
const MAY_IMPORT = {
  'libs/contract': [],
  'libs/workbook': ['contract'],
  'libs/table': ['contract', 'workbook'],
  'libs/split': ['contract', 'workbook', 'table'],
  'libs/collect': ['contract', 'workbook', 'table', 'split'],
  'libs/library': ['contract', 'workbook', 'table', 'split', 'collect'],
  'libs/datasets': ['contract', 'workbook', 'table', 'platform'],
  'libs/delivery': ['contract', 'workbook', 'platform'],
  'libs/platform': ['contract'],
  'apps/api': LIBRARIES,
  'apps/worker': LIBRARIES,
  'apps/cli': LIBRARIES,
  'apps/web': ['contract'],
};

const TESTS = ['**/*.test.ts', '**/testing/**', 'test/**'];
/** Code that Vite and Vitest run, which belongs to no TypeScript project. */
const TOOLING = ['*.ts', 'apps/web/*.ts', 'apps/web/{samples,guide}/**'];

const FOR_EVERY_KIND = ['apps/api/src/{intake,tasks}/**', 'apps/worker/src/**', 'apps/web/src/tasks/**'];
const NAMING_A_KIND = [
  'BinaryExpression[right.type="Literal"]:matches([left.name="kind"], [left.property.name="kind"])',
  String.raw`:matches(ImportDeclaration, ImportExpression)[source.value=/\.\.\x2f(split|datasets)\x2f(?!labels)/]`,
].map((selector) => ({ selector, message: 'This code serves every kind of task. A kind registers what is its own.' }));

function importRules([folder, allowed]) {
  const patterns = [
    ...LIBRARIES.filter((library) => !allowed.includes(library)).map((library) => ({
      regex: `^#${library}(/|$)`,
      message: `${folder} may import ${allowed.join(', ') || 'none of our libraries'}.`,
    })),
    {
      regex: `^(\\.\\./)+((apps|libs|test|bench)/|[^./]+/src/)`,
      message: 'Apps never import each other, and a library is imported by its name, such as #contract.',
    },
    ...(folder === 'libs/contract' ? [{ regex: '^(?!zod$|\\.)', message: 'The contract depends on zod alone.' }] : []),
  ];
  return { files: [`${folder}/**`], ignores: TESTS, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  globalIgnores(['dist', 'data']),
  js.configs.recommended,
  typescript.configs.recommended,
  vue.configs['flat/recommended-error'],
  {
    languageOptions: { globals: globals.node },
    rules: {
      ...vue.configs['no-layout-rules'].rules,
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.ts'],
    ignores: [...TESTS, ...TOOLING],
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
  },
  {
    // ESLint's TypeScript cannot see into components, so vue-tsc alone checks their types.
    files: ['**/*.vue'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
    rules: { 'no-undef': 'off', 'vue/require-default-prop': 'off' },
  },
  {
    // For the same reason, a component that is imported has no type here.
    files: ['apps/web/**'],
    rules: {
      '@typescript-eslint/no-unsafe-argument': 'off',
      '@typescript-eslint/no-unsafe-assignment': 'off',
      '@typescript-eslint/no-unsafe-return': 'off',
    },
  },
  {
    files: ['**/*.{ts,vue}'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    // AssemblyScript has 64-bit integers.
    files: ['libs/workbook/kernel/**'],
    rules: { 'no-loss-of-precision': 'off' },
  },
  {
    files: FOR_EVERY_KIND,
    ignores: TESTS,
    rules: {
      'no-restricted-syntax': ['error', ...NAMING_A_KIND],
      'vue/no-restricted-syntax': ['error', ...NAMING_A_KIND],
    },
  },
  Object.entries(MAY_IMPORT).map(importRules),
);
