import { z } from 'zod';
import { RETURN_STATES } from './collecting.js';
import { type Page, pageOf, pageQuery } from './page.js';

const moment = z.iso.datetime();

export const partNumber = z.int().min(1).max(1e9);

export const MAIL_STATUSES = ['waiting', 'sent', 'failed', 'uncertain'] as const;
export type MailStatus = (typeof MAIL_STATUSES)[number];

export const recipientSchema = z
  .object({
    number: z.int().describe('The part’s number'),
    key: z.array(z.string()),
    file: z.string(),
    name: z.string().nullable(),
    email: z.string().nullable(),
    status: z.enum(MAIL_STATUSES).describe('Of their mail. `uncertain`: it may or may not have gone out'),
    reason: z.string().nullable().describe('With `failed` and `uncertain`'),
    links: z.int().describe('How many links to the part there are'),
    sent_at: moment.nullable(),
    opened_at: moment.nullable().describe('When the part was first downloaded through a link'),
    returned_at: moment.nullable().describe('When the return that counts was handed in'),
    return_status: z.enum(RETURN_STATES).nullable().describe('With `fill_in`. `problems`: in their last return'),
    return_id: z.uuid().nullable().describe('The task of their last return'),
  })
  .meta({ id: 'Recipient' });
export type Recipient = z.infer<typeof recipientSchema>;

export const RECIPIENT_FAULTS = [
  'unlisted',
  'several_groups',
  'no_address',
  'invalid_address',
  'several_addresses',
  'no_password',
  'several_passwords',
] as const;
export type RecipientFault = (typeof RECIPIENT_FAULTS)[number];

export const unclearPartSchema = z.object({
  key: z.array(z.string()),
  fault: z.enum(RECIPIENT_FAULTS),
  values: z.array(z.string()).describe('The addresses or groups that were found. Never a password'),
});
export type UnclearPart = z.infer<typeof unclearPartSchema>;

/** What the board can be narrowed to. */
export const BOARD_VIEWS = [...MAIL_STATUSES, 'opened', 'unopened', ...RETURN_STATES] as const;
export type BoardView = (typeof BOARD_VIEWS)[number];

export const boardFilter = z.object({
  q: z.string().max(200).optional().describe('A piece of the key, file name, name or address'),
  status: z.enum(BOARD_VIEWS).optional(),
});
export type BoardFilter = z.infer<typeof boardFilter>;

export const boardQuery = pageQuery.extend(boardFilter.shape);
export type BoardQuery = z.infer<typeof boardQuery>;

export const boardSchema = (pageOf(recipientSchema) as unknown as z.ZodObject).extend({
  counts: z.record(z.string(), z.int()).describe('Whatever the filter: `all`, `addressed`, and each value of `status`'),
});
export type Board = Page<Recipient> & {
  counts: Record<BoardView | 'all' | 'addressed', number>;
};

export const linksRequest = z
  .strictObject({ numbers: z.array(partNumber).min(1).max(10_000).optional().describe('Default: every part') })
  .default({});
export type LinksRequest = z.infer<typeof linksRequest>;

export const linkSchema = z
  .object({
    number: z.int(),
    key: z.array(z.string()),
    file: z.string(),
    url: z.string().describe('The recipient’s page'),
    token: z.string().describe('Shown only now'),
    expires_at: moment,
  })
  .meta({ id: 'Link' });
export type Link = z.infer<typeof linkSchema>;

export const linkedPartSchema = z
  .object({
    sender: z.string().nullable().describe('Null where the sender has no account'),
    file: z.string(),
    bytes: z.int(),
    protected: z.boolean().describe('It opens only with a password'),
    fill_in: z.boolean().describe('It is to be filled in, and handed in at `/link/return`'),
    expires_at: moment,
  })
  .meta({ id: 'LinkedPart' });
export type LinkedPart = z.infer<typeof linkedPartSchema>;
