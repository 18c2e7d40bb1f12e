import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { type OpenAPIObject, type SchemaObject, SwaggerModule } from '@nestjs/swagger';
import type { Request, RequestHandler } from 'express';
import { API_PREFIX } from '#contract';
import { viewerOf } from '../http/viewer.js';
import { describeApi } from './document.js';
import type { Route } from './route.js';

export interface ReaderPaths {
  page: string;
  document: string;
}

@Module({})
class ReaderModule {}

/** "Try it out" would otherwise fill every option of an upload with a made-up value. The API ignores an empty field. */
function withBlankForms(document: OpenAPIObject): OpenAPIObject {
  const blanked = structuredClone(document);
  for (const { post } of Object.values(blanked.paths)) {
    const form = (post as Route | undefined)?.requestBody?.content['multipart/form-data']?.schema ?? {};
    for (const field of Object.values((form as SchemaObject).properties ?? {})) Object.assign(field, { example: '' });
  }
  return blanked;
}

function adapted(request: Request, document: OpenAPIObject, paths: ReaderPaths): OpenAPIObject {
  const subPath = viewerOf(request).apiPath.slice(0, -API_PREFIX.length);
  return {
    ...(request.path === paths.document ? document : withBlankForms(document)),
    servers: [{ url: subPath || '/' }],
  };
}

/** Answers for the document and its page. It is an application of its own, since one that listens takes no more routes. */
export async function readerOf(api: NestExpressApplication, paths: ReaderPaths): Promise<RequestHandler> {
  const reader = await NestFactory.create<NestExpressApplication>(ReaderModule, { abortOnError: false });
  const handler = reader.getHttpAdapter().getInstance();
  handler.disable('x-powered-by').set('trust proxy', api.getHttpAdapter().getInstance().get('trust proxy'));
  SwaggerModule.setup(paths.page, reader, describeApi(api), {
    raw: ['json'],
    jsonDocumentUrl: paths.document,
    patchDocumentOnRequest: (request, _response, document) => adapted(request as Request, document, paths),
    customSiteTitle: 'Sheetmill API',
    // By default the page would send the document's address to swagger.io, for a badge.
    swaggerOptions: { validatorUrl: null, layout: 'BaseLayout', defaultModelsExpandDepth: 0 },
  });
  return handler;
}
