import { z } from 'zod';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** A schema for the document, and the named ones that it refers to. */
export function jsonSchemaOf(
  source: z.ZodType,
  io: 'input' | 'output',
): { schema: JsonSchema; components?: Record<string, object> } {
  const { $defs: components, ...schema } = z.toJSONSchema(source, {
    io,
    override({ jsonSchema }) {
      // A later release may add a field to a response, which a strict client must not refuse.
      if (io === 'output' && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      // True, but noise to a reader: a date's pattern is 300 characters long.
      if (jsonSchema.format) delete jsonSchema.pattern;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  delete schema.$schema;
  return { schema, components };
}
