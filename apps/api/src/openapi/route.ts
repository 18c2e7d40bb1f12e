import type { OperationObject, ParameterObject, RequestBodyObject, ResponseObject } from '@nestjs/swagger';
import type { RefusalCode } from '#contract';
import type { AccessRule } from '../identity/index.js';

/** An operation as the scan of the controllers gives it, with what `@Access` and `@Operation` noted. */
export interface Route extends OperationObject {
  operationId: string;
  parameters: ParameterObject[];
  requestBody?: RequestBodyObject;
  responses: Record<string, ResponseObject>;
  'x-access': AccessRule;
  'x-refusals'?: RefusalCode[];
}

export const mayRefuse = (route: Route, code: RefusalCode): boolean => route['x-refusals']?.includes(code) ?? false;

export const schemaNamed = (name: string): { $ref: string } => ({ $ref: `#/components/schemas/${name}` });
