// Run from the project's root, which the patterns start at.
import js from '@eslint/js';
import typescript from 'typescript-eslint';

export default typescript.config({
  files: ['**/*.js', '**/*.ts'],
  extends: [js.configs.recommended, typescript.configs.strictTypeChecked],
  languageOptions: { parserOptions: { project: ['./tsconfig.json', './tsconfig.service.json'], tsconfigRootDir: import.meta.dirname } },
  rules: {
    'max-len': ['error', { code: 140 }],
    'no-undef': 'off', // the type checker knows the browser's names
    '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    '@typescript-eslint/no-confusing-void-expression': 'off', // it forbids leaving a function early with its last call
  },
});
