import { applyDecorators, HttpCode } from '@nestjs/common';
import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import type { FileFields, RefusalCode } from '#contract';
import { Described } from './described.js';
import { jsonSchemaOf } from './json-schema.js';

export interface OperationFacts {
  /** The method's name in a generated client, so it never changes. */
  id: string;
  summary: string;
  description?: string;
  /** The status of success, which the route then answers with. Default 200, or 204 where nothing is returned. */
  status?: number;
  /** A JSON body's schema, or the media type of any other body. */
  returns?: z.ZodType | string;
  /** The options of a multipart upload, which come beside its `file`. */
  upload?: z.ZodObject;
  /** For an upload of more than one file. */
  files?: FileFields;
  /** For an upload that has only `files`. */
  withoutFirstFile?: boolean;
  /** Beyond those that follow from the route's access rule, parameters and body. */
  refusals?: RefusalCode[];
}

const BINARY = { type: 'string', format: 'binary' } as const;

function bodyOf(returns: OperationFacts['returns']): object {
  if (typeof returns !== 'string') return returns ? { standardSchema: returns } : {};
  return { content: { [returns]: { schema: returns.startsWith('text/') ? { type: 'string' } : BINARY } } };
}

function fileField([name, { most, description }]: [string, FileFields[string]]): [string, z.ZodType] {
  const one = z.string().meta(BINARY);
  const field = (most > 1 ? z.array(one).min(1).max(most) : one).describe(description);
  return [name, name === 'file' ? field : field.optional()];
}

function formOf(options: z.ZodObject, { files = {}, withoutFirstFile }: OperationFacts): object {
  const form = z.strictObject({
    ...(!withoutFirstFile && { file: z.string().meta({ ...BINARY, description: 'The spreadsheet' }) }),
    ...Object.fromEntries(Object.entries(files).map(fileField)),
    ...options.shape,
  });
  return jsonSchemaOf(form, 'input').schema;
}

/** Describes a route for the OpenAPI document. Its query and JSON body come from their `{ schema }`. */
export function Operation(facts: OperationFacts): MethodDecorator {
  const { id, summary, description, returns, status = returns ? 200 : 204, upload, refusals = [] } = facts;
  return applyDecorators(
    HttpCode(status),
    Described(({ ApiBody, ApiConsumes, ApiExtension, ApiOperation, ApiResponse }) => [
      ApiOperation({ operationId: id, summary, description }),
      ApiResponse({ status, description: STATUS_CODES[status], ...bodyOf(returns) }),
      ApiExtension('x-refusals', refusals),
      ...(upload ? [ApiConsumes('multipart/form-data'), ApiBody({ schema: formOf(upload, facts) })] : []),
    ]),
  );
}
