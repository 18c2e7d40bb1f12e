/** The programs besides Node that tests use: where they are, and how to get them. */
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CACHE } from './project.js';

interface Source {
  commands: string[];
  debian?: string[];
  conda?: string;
}

const PROGRAMS = {
  postgres: { commands: ['initdb'], debian: ['postgresql'] },
  redis: { commands: ['redis-server'], debian: ['redis-server'] },
  chromium: { commands: ['chromium', 'chromium-browser', 'google-chrome'], debian: ['chromium', 'fonts-noto-cjk'] },
  nginx: { commands: ['nginx'], debian: ['nginx'] },
  libreoffice: { commands: ['soffice'], debian: ['libreoffice-calc'] },
  git: { commands: ['git'], debian: ['git'] },
  curl: { commands: ['curl'], debian: ['curl'] },
  python: { commands: ['python3'], debian: ['python3'] },
  seaweedfs: { commands: ['weed'], conda: 'seaweedfs' },
  compose: { commands: ['docker-compose'], conda: 'docker-compose' },
} satisfies Record<string, Source>;
export type Program = keyof typeof PROGRAMS;

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

function locate(command: string): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort().reverse() : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
    '/usr/sbin',
    '/Applications/LibreOffice.app/Contents/MacOS',
    ...['seaweedfs', 'compose'].map((program) => join(CACHE, program, 'bin')),
  ];
  const file = process.platform === 'win32' ? `${command}.exe` : command;
  return folders.map((folder) => join(folder, file)).find((path) => existsSync(path));
}

export const findProgram = (program: Program): string | undefined =>
  PROGRAMS[program].commands.map(locate).find(Boolean);

/** For `describe.skipIf(lacks('chromium'))`. */
export const lacks = (...programs: Program[]): boolean => programs.some((program) => !findProgram(program));

export function programPath(program: Program): string {
  const path = findProgram(program);
  if (!path) throw new Error(`This needs ${program}, which is not installed. npm test installs it where it can.`);
  return path;
}

const missingPrograms = (): Program[] => (Object.keys(PROGRAMS) as Program[]).filter((program) => lacks(program));

const attempt = ([command, ...args]: string[]): boolean =>
  spawnSync(command, args, { stdio: ['ignore', 'ignore', 'inherit'] }).status === 0;

function installFromDebian(packages: string[]): void {
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '--non-interactive'];
  if (packages.length === 0 || !locate('apt-get') || !attempt([...asRoot, 'true'])) return;
  console.error(`Installing Debian's packages for the tests: ${packages.join(', ')}`);
  const apt = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  attempt([...apt, 'update']);
  attempt([...apt, 'install', '--yes', '--no-install-recommends', ...packages]);
}

function installFromConda(program: Program, name: string): void {
  const micromamba = locate('micromamba');
  if (!micromamba) return;
  const folder = join(CACHE, program);
  console.error(`Installing conda-forge's ${name} for the tests, into ${folder}`);
  attempt([micromamba, 'create', '--yes', '--quiet', '--prefix', folder, '--channel', 'conda-forge', name]);
}

/** Installs what it can, saying so, and gives the programs that are still missing. */
export function installMissingPrograms(): Program[] {
  const sourceOf = (program: Program): Source => PROGRAMS[program];
  installFromDebian(missingPrograms().flatMap((program) => sourceOf(program).debian ?? []));
  for (const program of missingPrograms()) {
    const { conda } = sourceOf(program);
    if (conda) installFromConda(program, conda);
  }
  return missingPrograms();
}
