import { z } from 'zod';
import { partNumber } from '../recipients.js';
import { taskOptions } from './common.js';

const numbers = z.array(partNumber).max(100_000);

export const mailWording = z.strictObject({
  subject: z.string().trim().min(1).max(300).describe('With the placeholders of `name_template`'),
  body: z.string().max(10_000).optional().describe('Plain text, with those and `{link}`'),
  attach: z.boolean().optional().describe('Attach the part, instead of giving a link to it'),
});
export type MailWording = z.infer<typeof mailWording>;

export const sendOptions = taskOptions.extend({
  ...mailWording.shape,
  only: numbers.min(1).optional().describe('Send to no other parts’ recipients than these'),
  resend: numbers.optional().describe('Send to these although they are `sent` or `uncertain`. Never inherited'),
  preview: partNumber.optional().describe('The part whose mail the review shows. Default: the first'),
  confirm: z.boolean().optional().describe('Send without a review. Never inherited'),
});
export type SendOptions = z.infer<typeof sendOptions>;

/** A split that ran by a recipe has that recipe's wording. */
export const sendRequest = sendOptions.partial({ subject: true }).default({});
export type SendRequest = z.infer<typeof sendRequest>;
