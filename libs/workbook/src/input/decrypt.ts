import { ask, text } from '#contract';
import { unreadable } from '../errors.js';

/** Excel encrypts some workbooks that have no password with this one, and opens them unasked. */
const DEFAULT_PASSWORD = 'VelvetSweatshop';

/** The workbook inside an encrypted compound file. Asks for the password. */
export async function decrypt(file: Buffer, password: string | undefined): Promise<Buffer> {
  const { default: officeCrypto } = await import('officecrypto-tool');
  try {
    return await officeCrypto.decrypt(file, { password: password || DEFAULT_PASSWORD });
  } catch (error) {
    if (!/password is incorrect/i.test(String(error))) throw unreadable(text('file_protection_unknown'));
    return ask({ option: 'password', prompt: text(password ? 'ask_password_again' : 'ask_password'), choices: [] });
  }
}
