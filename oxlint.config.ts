import { defineConfig, type OxlintOverride } from 'oxlint';

/** Each imports only from those before it. docs/architecture.md says what each is for. */
const CORE_LAYERS = [
  'base',
  'identity',
  'channels',
  'messages',
  'agents',
  'work',
  'search',
  'links',
  'attention',
  'actions',
];

/** The folders of hub/, and those that each may import. */
const HUB: Record<string, string[]> = {
  contract: [],
  harnesses: ['contract'],
  client: ['contract', 'harnesses'],
  store: ['contract'],
  core: ['contract', 'store'],
  runtime: ['contract', 'client', 'store', 'core', 'harnesses'],
  api: ['contract', 'store', 'core', 'harnesses', 'runtime'],
  agent: ['contract', 'client', 'harnesses'],
  demo: ['contract', 'client'],
  mcp: ['contract', 'client', 'harnesses', 'agent'],
  cli: ['contract', 'client', 'harnesses', 'agent', 'demo', 'mcp'],
};

/** The folders of renderer/. Each imports only from those before it: ui, data, the features, and the shell. */
const APP_LAYERS = [
  'ui',
  'data',
  'commands',
  'members',
  'markdown',
  'navigation',
  'sharing',
  'composer',
  'diffs',
  'threads',
  'sign-in',
  'invitations',
  'devices',
  'spaces',
  'resources',
  'repository',
  'tokens',
  'starting',
  'tasks',
  'connections',
  'agents',
  'channels',
  'search',
  'settings',
  'inbox',
  'shell',
];

const NOT_IN_THE_APP = {
  group: ['node:*', 'electron', '**/hub/**', '!**/hub/contract/**', '!**/hub/client/**'],
  message: 'Of the hub, the app imports only the contract and the client.',
};

/** The last override that matches a file replaces the others, so each names all that is refused there. */
function refuse(
  files: string,
  regex: string,
  message: string,
  ...more: (typeof NOT_IN_THE_APP)[]
): OxlintOverride {
  return {
    files: [files],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }, ...more] }] },
  };
}

/** Matches an import from a layer after the one at `index`. */
function above(layers: string[], index: number): string {
  return `\\.\\./(${layers.slice(index + 1).join('|')})/.*\\.tsx?$`;
}

/** Matches an import of the app, the shell or a folder of hub/ that `folder` may not import. */
function beyond(folder: string): string {
  const others = Object.keys(HUB).filter((other) => other !== folder && !HUB[folder]?.includes(other));
  return `^electron$|\\.\\./(electron|renderer|${others.join('|')})/|\\.\\./start\\.ts$`;
}

export default defineConfig({
  plugins: ['typescript', 'oxc', 'unicorn', 'import', 'react'],
  categories: { correctness: 'error' },
  rules: {
    eqeqeq: ['error', 'smart'],
    'import/no-cycle': ['error', { ignoreTypes: false }],
    'react/no-danger': 'error',
    'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
    // Above all for `Error.message`: see hub/contract/error-message.d.ts.
    'typescript/no-deprecated': [
      'error',
      { allow: ['Server', 'getClientVersion', 'allowInsecureRequests', 'keyCode'] },
    ],
    'typescript/no-explicit-any': 'error',
    'typescript/no-misused-promises': ['error', { checksVoidReturn: false }],
    'typescript/switch-exhaustiveness-check': 'error',
    'typescript/unbound-method': 'off',
    'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
  },
  overrides: [
    refuse('hub/**', '^electron$|/(electron|renderer)/', 'The hub runs without the app and the shell.'),
    ...Object.entries(HUB).map(([folder, below]) =>
      refuse(`hub/${folder}/**`, beyond(folder), `${folder} imports only from ${below.join(', ')}.`),
    ),
    refuse(
      'hub/contract/**',
      `^node:|${beyond('contract')}`,
      'The contract does no I/O, and imports no other folder.',
    ),
    ...CORE_LAYERS.slice(0, -1).map((layer, index) =>
      refuse(
        `hub/core/${layer}/**`,
        `${beyond('core')}|${above(CORE_LAYERS, index)}`,
        'A layer imports only from those below it. What spans several belongs in core/actions.',
      ),
    ),
    // These two work on the data folder itself.
    refuse(
      'hub/cli/{serve,backup}.ts',
      '^electron$|/(electron|renderer)/',
      'The hub runs without the app and the shell.',
    ),
    refuse(
      'electron/**',
      '^better-sqlite3$|/hub/(store|core|runtime|api)/',
      'The shell reaches the hub over HTTP.',
    ),
    {
      files: ['renderer/**'],
      excludeFiles: ['renderer/vite.config.ts'],
      rules: {
        'react/rules-of-hooks': 'error',
        'no-restricted-imports': ['error', { patterns: [NOT_IN_THE_APP] }],
      },
    },
    ...APP_LAYERS.slice(0, -1).map((layer, index) =>
      refuse(
        `renderer/${layer}/**`,
        above(APP_LAYERS, index),
        'A folder of the app imports only from those before it in APP_LAYERS.',
        NOT_IN_THE_APP,
      ),
    ),
    {
      files: ['**/*.test.{ts,tsx}'],
      rules: {
        'typescript/explicit-function-return-type': 'off',
        'typescript/no-explicit-any': 'off',
        'no-restricted-imports': 'off',
      },
    },
    { files: ['e2e/**', '**/*.test.{ts,tsx}'], rules: { 'typescript/no-deprecated': 'off' } },
    { files: ['**/*.cjs'], rules: { 'typescript/explicit-function-return-type': 'off' } },
  ],
});
