import { Body, Controller, Get, Inject, Post, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import {
  type MailDraft,
  mailDraftSchema,
  type MailWording,
  Refusal,
  render,
  type SampleRequest,
  sampleRequest,
  sendOptions,
  type SendRequest,
  sendRequest,
  type Task,
  taskSchema,
  text,
  type Trial,
  trialSchema,
} from '#contract';
import {
  countRecipients,
  faultOfWording,
  letterTo,
  linkUrl,
  placeholdersOf,
  type RecipientRow,
  STAND_IN_TOKEN,
  wordingFor,
} from '#delivery';
import { Database, FileStore, SETTINGS, type Settings, type TaskRow } from '#platform';
import { validated } from '../http/validation.js';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { accepted } from '../intake/accepted.js';
import { Intake } from '../intake/intake.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { Mailing } from './mailing.js';
import { recipientsOf, withParts } from './with-parts.js';

@Controller('tasks/:id/send')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class SendController {
  constructor(
    private readonly database: Database,
    private readonly files: FileStore,
    private readonly intake: Intake,
    private readonly mailing: Mailing,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Get()
  @Operation({
    id: 'draftSend',
    summary: 'Say whether a split can be mailed, and what its mail can say',
    returns: mailDraftSchema,
    refusals: ['wrong_status', 'expired'],
  })
  async draft(
    @CurrentTask() task: TaskRow,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
  ): Promise<MailDraft> {
    const [first] = await recipientsOf(this.database, task, [1]);
    const obstacle = this.mailing.obstacleFor(caller);
    return {
      obstacle: obstacle ? render(obstacle.text, language) : null,
      can_link: this.settings.publicUrl !== undefined,
      placeholders: placeholdersOf(first),
      wording: await wordingFor(this.database, task),
    };
  }

  @Post()
  @Operation({
    id: 'startSend',
    summary: 'Mail each part of a split to its recipient',
    description:
      'The new task stops on `confirm` before its first mail. It covers those who are `waiting` or `failed`, and those in `resend`. Without a `subject`, it has the wording of the last send, or of the split’s recipe.',
    status: 202,
    returns: taskSchema,
    refusals: ['wrong_status', 'expired', 'conflict', 'task_active', 'queue_full'],
  })
  async start(
    @CurrentTask() task: TaskRow,
    @Body({ schema: sendRequest }) request: SendRequest,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Task> {
    this.mailing.admit(caller);
    const [first] = await recipientsOf(this.database, task, [1, ...(request.only ?? []), ...(request.resend ?? [])]);
    const earlier = request.subject === undefined && (await wordingFor(this.database, task));
    const options = validated(sendOptions, { ...earlier, ...request });
    this.check(options, first);
    if ((await countRecipients(this.database, task.id)).addressed === 0)
      throw new Refusal('conflict', text('mail_needs_addresses'));
    return accepted(await this.intake.start({ kind: 'send', options, caller, language, parent: task }), response);
  }

  @Post('sample')
  @Operation({
    id: 'sendSample',
    summary: 'Mail one recipient’s mail to yourself',
    description: 'Its attachment is the real part, and its link a stand-in. It changes nobody’s status.',
    returns: trialSchema,
    refusals: ['wrong_status', 'expired', 'conflict'],
  })
  async sample(
    @CurrentTask() task: TaskRow,
    @Body({ schema: sampleRequest }) { to, number, ...wording }: SampleRequest,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Trial> {
    this.mailing.admit(caller);
    const [recipient] = await recipientsOf(this.database, task, [number]);
    this.check(wording, recipient);
    const split = withParts(task);
    const occasion = { wording, language, split, parts: task.result?.files ?? 1 };
    const letter = letterTo(
      { ...recipient, name: null, email: to },
      occasion,
      linkUrl(this.settings.publicUrl ?? '', STAND_IN_TOKEN),
    );
    const subject = render(text('letter_sample_subject', { subject: letter.subject }), language);
    const { offset, bytes } = recipient.part;
    const attachment = {
      bytes,
      read: () => this.files.get(split.result_key, { start: offset, end: offset + bytes - 1 }),
    };
    return this.mailing.try(response, { ...letter, subject }, wording.attach ? attachment : undefined);
  }

  private check(wording: MailWording, anyone: RecipientRow): void {
    const fault = faultOfWording(wording, anyone, this.settings.publicUrl);
    if (fault) throw new Refusal('invalid_request', fault);
  }
}
