import { z } from 'zod';
import { addressIn } from './addresses.js';
import { recipeName } from './options/made-for.js';
import { text } from './messages/text.js';
import { mailWording } from './options/send.js';
import { partNumber } from './recipients.js';

const address = z
  .string()
  .max(500)
  .refine((typed) => addressIn(typed) !== undefined, {
    message: 'Give one mail address, such as ann@example.com',
    params: { words: text('not_one_address') },
  })
  .overwrite((typed) => addressIn(typed) ?? typed);

export const addressChange = z.strictObject({ email: address });
export type AddressChange = z.infer<typeof addressChange>;

export const mailReviewSchema = z.object({
  count: z.int().describe('How many mails would go out'),
  recipients: z
    .array(
      z.object({
        number: z.int(),
        key: z.array(z.string()),
        email: z.string(),
        file: z.string(),
        again: z.boolean().describe('They have had a mail, or may have'),
        shared: z.boolean().describe('Another part has this address too'),
      }),
    )
    .describe('The first 500'),
  shown: z
    .object({
      number: z.int(),
      from: z.string(),
      to: z.string(),
      subject: z.string(),
      text: z.string(),
      attachment: z.string().nullable(),
    })
    .describe('The mail of `preview`, as it will look. Its link is a stand-in'),
});
export type MailReview = z.infer<typeof mailReviewSchema>;

export const mailDraftSchema = z
  .object({
    obstacle: z.string().nullable().describe('Why this caller cannot send mail'),
    can_link: z.boolean().describe('Whether links can be mailed'),
    placeholders: z.array(z.string()),
    wording: mailWording.nullable().describe('That of the split’s last send, or else of its recipe'),
  })
  .meta({ id: 'MailDraft' });
export type MailDraft = z.infer<typeof mailDraftSchema>;

export const sampleRequest = mailWording.extend({
  to: address.describe('Your own address'),
  number: partNumber.default(1).describe('The part whose mail it is'),
});
export type SampleRequest = z.infer<typeof sampleRequest>;

export const testMailRequest = z.strictObject({ to: address });
export type TestMailRequest = z.infer<typeof testMailRequest>;

export const trialSchema = z
  .object({ sent: z.boolean(), message: z.string().describe('With the mail server’s own words, if it failed') })
  .meta({ id: 'MailTrial' });
export type Trial = z.infer<typeof trialSchema>;

export const mailSetupSchema = z
  .object({
    server: z.string().nullable().describe('Without its user and password'),
    from: z.string().nullable(),
    public_url: z.string().nullable(),
    mails_per_minute: z.number(),
  })
  .meta({ id: 'MailSetup' });
export type MailSetup = z.infer<typeof mailSetupSchema>;

export const recipeSchema = z
  .object({
    name: z.string(),
    header: z.array(z.string()).describe('The titles that a file must have'),
    options: z.record(z.string(), z.unknown()),
    mail: mailWording.nullable(),
    updated_at: z.iso.datetime(),
  })
  .meta({ id: 'Recipe' });
export type Recipe = z.infer<typeof recipeSchema>;

export const recipeRequest = z.strictObject({ task_id: z.guid().describe('A split that has succeeded') });
export type RecipeRequest = z.infer<typeof recipeRequest>;

export const recipeChange = z.strictObject({ name: recipeName });
export type RecipeChange = z.infer<typeof recipeChange>;
