import { z } from 'zod';
import { NAME_LENGTH, PASSWORD_LENGTH } from './account-rules.js';

export * from './account-rules.js';

const moment = z.iso.datetime();

export const ACCOUNT_ROLES = ['user', 'admin'] as const;
export type AccountRole = (typeof ACCOUNT_ROLES)[number];

export const meSchema = z
  .object({ name: z.string(), role: z.enum(['guest', ...ACCOUNT_ROLES]) })
  .meta({ id: 'Me', example: { name: 'ada', role: 'user' } });
export type Me = z.infer<typeof meSchema>;

export const authStateSchema = z
  .object({
    mode: z.enum(['open', 'accounts']).describe('`open` lets guests in'),
    needs_setup: z.boolean().describe('No admin account exists yet'),
  })
  .meta({ id: 'AuthState' });
export type AuthState = z.infer<typeof authStateSchema>;

// The account store judges names and passwords, so that the page and the command line get the same sentences.
const name = z.string().max(1000).describe(`Up to ${NAME_LENGTH} characters. Letter case does not matter`);
const password = z.string().max(1000);
const newPassword = password.describe(`${PASSWORD_LENGTH.min} to ${PASSWORD_LENGTH.max} characters`);

export const signInRequest = z.strictObject({ name, password });
export type SignInRequest = z.infer<typeof signInRequest>;

export const setupRequest = z.strictObject({
  token: z.string().max(200).describe('From the link that the server printed'),
  name,
  password: newPassword,
});
export type SetupRequest = z.infer<typeof setupRequest>;

export const passwordChange = z.strictObject({ current_password: password, new_password: newPassword });
export type PasswordChange = z.infer<typeof passwordChange>;

export const accountSchema = z
  .object({
    name: z.string(),
    role: z.enum(ACCOUNT_ROLES),
    disabled: z.boolean(),
    created_at: moment,
    last_seen_at: moment.nullable().describe('Its last request, by session or key, to the minute'),
  })
  .meta({ id: 'Account' });
export type Account = z.infer<typeof accountSchema>;

export const accountListSchema = z.object({ items: z.array(accountSchema) });
export type AccountList = z.infer<typeof accountListSchema>;

export const newAccount = z.strictObject({ name, password: newPassword, role: z.enum(ACCOUNT_ROLES).optional() });
export type NewAccount = z.infer<typeof newAccount>;

export const accountChange = z.strictObject({
  role: z.enum(ACCOUNT_ROLES).optional(),
  disabled: z
    .boolean()
    .optional()
    .describe('A disabled account’s sessions and active tasks end, and its keys stop working'),
  password: newPassword.optional().describe('Resets the password, and revokes the account’s sessions and keys'),
});
export type AccountChange = z.infer<typeof accountChange>;

export const credentialSchema = z
  .object({
    id: z.uuid(),
    label: z.string().describe('A key’s purpose, or a session’s browser'),
    current: z.boolean().describe('This request was made with it'),
    created_at: moment,
    last_used_at: moment.nullable(),
  })
  .meta({ id: 'Credential' });
export type Credential = z.infer<typeof credentialSchema>;

export const credentialListSchema = z.object({ items: z.array(credentialSchema) });
export type CredentialList = z.infer<typeof credentialListSchema>;

export const newKeyRequest = z.strictObject({ label: z.string().trim().min(1).max(100).describe('What it is for') });
export type NewKeyRequest = z.infer<typeof newKeyRequest>;

export const newKeySchema = credentialSchema
  .extend({ key: z.string().describe('Send it as `Authorization: Bearer`. It is shown only this once') })
  .meta({ id: 'NewKey' });
export type NewKey = z.infer<typeof newKeySchema>;

const DATASET_ACTIONS = ['read', 'import'] as const;
export type DatasetAction = (typeof DATASET_ACTIONS)[number];

/** What someone must be allowed to do. */
export type Need = { action: 'administer' } | { action: DatasetAction; dataset: string };

export const myAccessSchema = meSchema
  .extend({
    datasets: z
      .record(z.string(), z.enum(DATASET_ACTIONS))
      .describe('By name, the datasets that are open to the caller. `import` includes `read`'),
  })
  .meta({ id: 'MyAccess', example: { name: 'ada', role: 'user', datasets: { stock: 'import' } } });
export type MyAccess = z.infer<typeof myAccessSchema>;

const people = z.array(name).max(10_000).nullable();

export const datasetRulesSchema = z
  .strictObject({
    read: people.describe('The accounts that may see its records; null for everyone'),
    import: people.describe('The accounts that may import, undo and delete, if they may also read; null for everyone'),
  })
  .meta({ id: 'DatasetRules', example: { read: null, import: ['ada'] } });
export type DatasetRules = z.infer<typeof datasetRulesSchema>;
