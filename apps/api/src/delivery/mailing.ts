import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { Response } from 'express';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { Refusal, render, text, type Trial } from '#contract';
import { type Attachment, type Letter, type MailSettings, tryMail } from '#delivery';
import { SETTINGS, type Settings } from '#platform';
import { viewerOf } from '../http/viewer.js';
import { type Caller, callerOf, spend } from '../identity/index.js';
import { KindRules } from '../intake/kind-rules.js';

const TRIALS_PER_MINUTE = 10;

/** Says who may send mail, and sends the single mails that a person waits for: samples and tests. */
@Injectable()
export class Mailing implements OnModuleInit {
  private readonly trials = new RateLimiterMemory({ points: TRIALS_PER_MINUTE, duration: 60 });

  constructor(
    private readonly rules: KindRules,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.rules.register('send', {
      admit: (caller) => void this.admit(caller),
      forOneRun: ['resend'],
      worksOnParent: true,
      storesNoFile: true,
    });
  }

  obstacleFor({ role }: Caller): Refusal | undefined {
    // Anybody who can reach the page is a guest, and the mail would go out in the organisation's name.
    if (role === 'guest')
      return new Refusal('forbidden', text(this.settings.mail ? 'guests_cannot_mail' : 'mail_not_set_up'));
    return this.settings.mail ? undefined : new Refusal('conflict', text('mail_not_set_up'));
  }

  admit(caller: Caller): MailSettings {
    const obstacle = this.obstacleFor(caller);
    if (obstacle) throw obstacle;
    return this.settings.mail as MailSettings;
  }

  async try(response: Response, letter: Letter, attachment?: Attachment): Promise<Trial> {
    const caller = callerOf(response.req);
    const mail = this.admit(caller);
    await spend(this.trials, caller.id, 'too_many_trials', response);
    const outcome = await tryMail(mail, letter, attachment);
    const message =
      'words' in outcome
        ? text(outcome.type === 'too_large' ? 'mail_too_large' : 'trial_failed', { words: outcome.words })
        : text('trial_sent', { to: letter.to.address });
    return { sent: outcome.type === 'sent', message: render(message, viewerOf(response.req).language) };
  }
}
