import type { INestApplication } from '@nestjs/common';
import * as swagger from '@nestjs/swagger';
import { z } from 'zod';
import { API_PREFIX, CONTRACT_VERSION, problemSchema } from '#contract';
import { type AccessRule, SESSION_COOKIE } from '../identity/index.js';
import { parametersOf, successesOf } from './conventions.js';
import { applyDescriptions } from './described.js';
import { addExamples } from './examples.js';
import { jsonSchemaOf } from './json-schema.js';
import { problemsOf } from './problems.js';
import { type Route, schemaNamed } from './route.js';

const INTRODUCTION = `
Upload a spreadsheet, and get a **task**. Follow its events, or read it every \`poll_after_ms\`, until its \`status\` is
\`success\`, \`partial_success\`, \`error\`, \`interrupted\` or \`cancelled\`: nothing else means that it has ended. At
\`action_required\` it waits for an answer to the question in \`action\`.

Send an API key as \`Authorization: Bearer\`. In \`open\` mode a caller without one is a guest, known by the cookie that
the first response sets. Every refusal is an RFC 9457 problem with a stable \`code\`.`;

/** The first pattern that matches a path gives its tag. */
const TAGS: [name: string, paths: RegExp, description: string][] = [
  ['Uploads', /^\/limits$/, 'Start a task from a file'],
  ['Sending', /^\/(link|recipes|mail)\b|\/(links|recipients|send)\b/, 'Get each part of a split to its person'],
  ['Tasks', /^\/tasks/, 'Follow, answer and collect a task. Someone else’s is not found, except by an admin'],
  ['Datasets', /^\/(datasets|exports)/, 'Definitions and records'],
  ['Account', /^\/(me|auth|session|setup)\b/, 'Signing in, passwords and API keys'],
  ['Admin', /^\/admin/, 'History, accounts and datasets'],
  ['Operations', /^/, 'Health and metrics'],
];

const SECURITY: Partial<Record<AccessRule, Route['security']>> = { public: [], link: [{ link: [] }] };

function tagOf(path: string, route: Route): string {
  if (route.requestBody?.content['multipart/form-data']) return TAGS[0][0];
  return TAGS.filter(([, paths]) => paths.test(path.replace(API_PREFIX, '')))[0][0];
}

/** Adds what every route of its sort shares, so that no controller has to repeat it. */
function complete(path: string, method: string, route: Route): void {
  route.tags = [tagOf(path, route)];
  route.security = SECURITY[route['x-access']] ?? [{ key: [] }, { session: [] }];
  const problems = problemsOf(path, method, route);
  route.parameters = parametersOf(path, route);
  route.responses = { ...successesOf(route), ...problems };
  const body = route.requestBody;
  if (body && 'default' in (body.content['application/json']?.schema ?? {})) body.required = false;
  addExamples(route);
  delete route['x-refusals'];
}

export function describeApi(app: INestApplication): swagger.OpenAPIObject {
  applyDescriptions(swagger);
  const builder = new swagger.DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Sheetmill')
    .setVersion(CONTRACT_VERSION)
    .setDescription(INTRODUCTION.trim())
    .addSecurity('key', { type: 'http', scheme: 'bearer', description: 'An API key' })
    .addSecurity('link', { type: 'http', scheme: 'bearer', description: 'The token of a link to one part' })
    .addSecurity('session', { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE, description: 'Set by signing in' });
  for (const [name, , description] of TAGS) builder.addTag(name, description);

  const document = swagger.SwaggerModule.createDocument(app, builder.build(), {
    autoTagControllers: false,
    standardSchemaConverter: (schema, { schemaType }) => jsonSchemaOf(schema as z.ZodType, schemaType),
  });
  for (const [path, routes] of Object.entries(document.paths)) {
    for (const [method, route] of Object.entries(routes)) complete(path, method, route as Route);
  }
  // No handler returns a problem, so the scan does not meet its schema.
  const problem = problemSchema.extend({ task: z.unknown().optional().meta(schemaNamed('Task')) });
  Object.assign(document.components?.schemas ?? {}, { Problem: jsonSchemaOf(problem, 'output').schema });
  return document;
}
