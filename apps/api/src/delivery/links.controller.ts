import { Body, Controller, Delete, Inject, Param, Post, Req, Res, UseGuards } from '@nestjs/common';
import type { Request, Response } from 'express';
import { z } from 'zod';
import {
  API_PREFIX,
  type Link,
  linkSchema,
  type LinksRequest,
  linksRequest,
  partNumber,
  Refusal,
  render,
  text,
} from '#contract';
import { XLSX_TYPE } from '#datasets';
import { createLinks, linksWorkbook, linkUrl, type RecipientRow, revokeLinks } from '#delivery';
import { Database, SETTINGS, type Settings, type TaskRow } from '#platform';
import { viewerOf } from '../http/viewer.js';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { sendWorkbook } from './send-workbook.js';
import { recipientsOf, withParts } from './with-parts.js';

const MOST_LINKS_TO_A_PART = 50;

type NewLink = RecipientRow & { token: string; url: string; expires_at: Date };

@Controller('tasks/:id')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class LinksController {
  constructor(
    private readonly database: Database,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Post('links')
  @Operation({
    id: 'createLinks',
    summary: 'Make a private link to each part of a split',
    description: 'Each call makes new links, and earlier ones keep working.',
    returns: z.object({ items: z.array(linkSchema) }),
    refusals: ['wrong_status', 'expired', 'conflict'],
  })
  async create(
    @CurrentTask() task: TaskRow,
    @Body({ schema: linksRequest }) { numbers }: LinksRequest,
    @Req() request: Request,
  ): Promise<{ items: Link[] }> {
    const links = await this.newLinks(task, numbers, request);
    return {
      items: links.map(({ number, part: { key, file }, url, token, expires_at }) => ({
        ...{ number, key, file, url, token },
        expires_at: expires_at.toISOString(),
      })),
    };
  }

  @Post('links.xlsx')
  @Operation({
    id: 'createLinksWorkbook',
    summary: 'Make a private link to each part, and get them as a workbook',
    returns: XLSX_TYPE,
    refusals: ['wrong_status', 'expired', 'conflict'],
  })
  async createAsWorkbook(
    @CurrentTask() task: TaskRow,
    @Body({ schema: linksRequest }) { numbers }: LinksRequest,
    @Res() response: Response,
  ): Promise<void> {
    const { language } = viewerOf(response.req);
    const links = await this.newLinks(task, numbers, response.req);
    await sendWorkbook(response, task, render(text('book_links'), language), linksWorkbook(links, language));
  }

  @Delete('links/:number')
  @Operation({ id: 'revokeLinks', summary: 'Revoke every link to one part', refusals: ['wrong_status', 'expired'] })
  async revoke(
    @CurrentTask() task: TaskRow,
    @Param('number', { schema: z.coerce.number().pipe(partNumber) }) number: number,
  ): Promise<void> {
    await recipientsOf(this.database, task, [number]);
    await revokeLinks(this.database, task.id, number);
  }

  private async newLinks(task: TaskRow, numbers: number[] | undefined, request: Request): Promise<NewLink[]> {
    const { expires_at } = withParts(task);
    const recipients = await recipientsOf(this.database, task, numbers);
    const full = recipients.find(({ links }) => links >= MOST_LINKS_TO_A_PART);
    if (full)
      throw new Refusal('conflict', text('too_many_links', { number: full.number, most: MOST_LINKS_TO_A_PART }));
    const tokens = await createLinks(
      this.database,
      task.id,
      recipients.map(({ number }) => number),
    );
    const subPath = viewerOf(request).apiPath.slice(0, -API_PREFIX.length);
    const pageUrl = this.settings.publicUrl ?? `${request.protocol}://${request.host}${subPath}`;
    return recipients.map((one, at) => ({ ...one, token: tokens[at], url: linkUrl(pageUrl, tokens[at]), expires_at }));
  }
}
