/** The programs besides Node that tests use: where they are, and how to get them. */
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CACHE } from './project.js';

interface Source {
  commands: string[];
  debian?: string[];
  conda?: string;
  /** An older version does not count. Debian 12 gets this one from its backports. */
  atLeast?: [major: number, minor: number];
}

const PROGRAMS = {
  postgres: { commands: ['initdb'], debian: ['postgresql'] },
  pgbouncer: { commands: ['pgbouncer'], debian: ['pgbouncer'] },
  openssl: { commands: ['openssl'], debian: ['openssl'] },
  redis: { commands: ['redis-server'], debian: ['redis-server'] },
  // The whole browser also draws its toolbar for each visitor, which takes as long as the page.
  chromium: {
    commands: ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'],
    debian: ['chromium-headless-shell', 'fonts-noto-cjk'],
  },
  nginx: { commands: ['nginx'], debian: ['nginx'] },
  // 7.4 opens workbooks that the versions in use today refuse.
  libreoffice: { commands: ['soffice'], debian: ['libreoffice-calc'], atLeast: [25, 2] },
  git: { commands: ['git'], debian: ['git'] },
  curl: { commands: ['curl'], debian: ['curl'] },
  python: { commands: ['python3'], debian: ['python3'] },
  seaweedfs: { commands: ['weed'], conda: 'seaweedfs' },
  compose: { commands: ['docker-compose'], conda: 'docker-compose' },
} satisfies Record<string, Source>;
export type Program = keyof typeof PROGRAMS;

const sourceOf = (program: Program): Source => PROGRAMS[program];

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const BACKPORTS = 'bookworm-backports';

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

/** Asking for a version takes most of a second. */
const recentEnough = new Set<string>();

export function isAtLeast(path: string, [major, minor]: [number, number]): boolean {
  const [, found = 0, foundMinor = 0] = /(\d+)\.(\d+)/.exec(String(spawnSync(path, ['--version']).stdout)) ?? [];
  return Number(found) > major || (Number(found) === major && Number(foundMinor) >= minor);
}

export function findProgram(program: Program): string | undefined {
  const { commands, atLeast } = sourceOf(program);
  const path = commands.map(locate).find(Boolean);
  if (!path || !atLeast || recentEnough.has(path)) return path;
  if (!isAtLeast(path, atLeast)) return undefined;
  recentEnough.add(path);
  return path;
}

/** For `describe.skipIf(lacks('chromium'))`. */
export const lacks = (...programs: Program[]): boolean => programs.some((program) => !findProgram(program));

export function programPath(program: Program): string {
  const path = findProgram(program);
  if (path) return path;
  const { atLeast } = sourceOf(program);
  const wanted = atLeast ? `${program} ${atLeast.join('.')} or later` : program;
  throw new Error(`This needs ${wanted}, which is not installed. npm test installs it where it can.`);
}

const missingPrograms = (): Program[] => (Object.keys(PROGRAMS) as Program[]).filter((program) => lacks(program));

const attempt = ([command, ...args]: string[]): boolean =>
  spawnSync(command, args, { stdio: ['ignore', 'ignore', 'inherit'] }).status === 0;

const isDebian12 = (): boolean =>
  existsSync('/etc/os-release') && /^VERSION_CODENAME=bookworm$/m.test(readFileSync('/etc/os-release', 'utf8'));

function addBackports(asRoot: string[]): void {
  const known = spawnSync('apt-get', ['indextargets', '--no-release-info', '--format', '$(RELEASE)']);
  if (String(known.stdout).includes(BACKPORTS)) return;
  const list = `/etc/apt/sources.list.d/${BACKPORTS}.list`;
  console.error(`Adding Debian's backports for the tests, in ${list}`);
  attempt([...asRoot, 'sh', '-c', `echo 'deb http://deb.debian.org/debian ${BACKPORTS} main' > ${list}`]);
}

function installFromDebian(sources: Source[]): void {
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '--non-interactive'];
  const packages = sources.flatMap(({ debian = [] }) => debian);
  if (packages.length === 0 || !locate('apt-get') || !attempt([...asRoot, 'true'])) return;
  console.error(`Installing Debian's packages for the tests: ${packages.join(', ')}`);
  const backported = isDebian12() ? sources.flatMap(({ debian = [], atLeast }) => (atLeast ? debian : [])) : [];
  const others = packages.filter((name) => !backported.includes(name));
  if (backported.length > 0) addBackports(asRoot);

  const apt = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  const install = [...apt, 'install', '--yes', '--no-install-recommends'];
  attempt([...apt, 'update']);
  if (others.length > 0) attempt([...install, ...others]);
  if (backported.length > 0) attempt([...install, '--target-release', BACKPORTS, ...backported]);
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
  installFromDebian(missingPrograms().map(sourceOf));
  for (const program of missingPrograms()) {
    const { conda } = sourceOf(program);
    if (conda) installFromConda(program, conda);
  }
  return missingPrograms();
}
