import { Body, Controller, Get, Inject, Post, Res } from '@nestjs/common';
import type { Response } from 'express';
import {
  type MailSetup,
  mailSetupSchema,
  render,
  type TestMailRequest,
  testMailRequest,
  text,
  type Trial,
  trialSchema,
} from '#contract';
import { SETTINGS, type Settings } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { Mailing } from './mailing.js';

@Controller('admin/mail')
@Access('admin')
export class MailSetupController {
  constructor(
    private readonly mailing: Mailing,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Get()
  @Operation({ id: 'getMailSetup', summary: 'Say how mail is set up', returns: mailSetupSchema })
  describe(): MailSetup {
    const { mail, publicUrl, mailsPerMinute } = this.settings;
    const url = mail && new URL(mail.url);
    return {
      server: url ? `${url.protocol}//${url.host}` : null,
      from: mail?.from ?? null,
      public_url: publicUrl ?? null,
      mails_per_minute: mailsPerMinute,
    };
  }

  @Post('test')
  @Operation({ id: 'sendTestMail', summary: 'Send a test mail', returns: trialSchema, refusals: ['conflict'] })
  test(
    @Body({ schema: testMailRequest }) { to }: TestMailRequest,
    @CurrentViewer() { language }: Viewer,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Trial> {
    return this.mailing.try(response, {
      to: { name: '', address: to },
      subject: render(text('letter_test_subject'), language),
      text: render(text('letter_test'), language),
    });
  }
}
