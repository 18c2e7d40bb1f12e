import type { ParameterObject, ResponseObject } from '@nestjs/swagger';
import { API_PREFIX, LANGUAGES } from '#contract';
import { mayRefuse, type Route } from './route.js';

const TEXT = { type: 'string' };

const LANGUAGE: ParameterObject = {
  name: 'lang',
  in: 'query',
  description: 'The language of text for people. By default, `Accept-Language` decides',
  schema: { ...TEXT, enum: [...LANGUAGES] },
};

const EXPECTED_CALLER: ParameterObject = {
  name: 'as',
  in: 'query',
  description: 'The name that you expect the caller to have. Any other caller is refused',
  schema: TEXT,
};

/** A habit of HTTP that some routes follow: a request header, and the responses that it may bring. */
interface Convention {
  applies: (route: Route) => boolean;
  header: [name: string, description: string];
  answers?: (success: ResponseObject) => Record<string, ResponseObject>;
}

const headed = (response: ResponseObject, name: string, description: string): ResponseObject => ({
  ...response,
  headers: { [name]: { description, schema: TEXT } },
});

const CONVENTIONS: Convention[] = [
  {
    applies: (route) => mayRefuse(route, 'idempotency_conflict'),
    header: ['Idempotency-Key', 'Repeating the upload with the same key gives the first task again'],
  },
  {
    applies: (route) => mayRefuse(route, 'range_not_satisfiable'),
    header: ['Range', 'One range of bytes, such as `bytes=1000-`'],
    answers: (success) => ({
      200: headed(success, 'Content-Disposition', 'The file’s name'),
      206: headed({ ...success, description: 'The range' }, 'Content-Range', 'Which bytes these are'),
    }),
  },
  {
    applies: ({ operationId }) => operationId === 'getTask',
    header: ['If-None-Match', 'The `ETag` of the task as you have it'],
    answers: (success) => ({
      200: headed(success, 'ETag', 'Changes with the task'),
      304: { description: 'Unchanged' },
    }),
  },
  {
    applies: (route) => mayRefuse(route, 'precondition_failed'),
    header: ['If-Match', 'The `ETag` of what you read. If it has changed since, nothing is saved'],
    answers: (success) => ({ 200: headed(success, 'ETag', 'For `If-Match` in your next change') }),
  },
  {
    applies: ({ operationId }) => operationId === 'getDataset' || operationId === 'getDatasetAccess',
    header: ['If-None-Match', 'The `ETag` that you have'],
    answers: (success) => ({
      200: headed(success, 'ETag', 'For `If-Match` when you change it'),
      304: { description: 'Unchanged' },
    }),
  },
  {
    applies: ({ operationId }) => operationId === 'streamTask',
    header: ['Last-Event-ID', 'The last version that you received'],
    answers: () => ({ 204: { description: 'That was the terminal version: do not reconnect' } }),
  },
];

const conventionsOf = (route: Route): Convention[] => CONVENTIONS.filter(({ applies }) => applies(route));

export function parametersOf(path: string, route: Route): ParameterObject[] {
  // A guard, not the handler, reads a task's id, so the scan does not see it.
  const inPath = Array.from(path.matchAll(/{(\w+)}/g), ([, name]): ParameterObject => {
    const scanned = route.parameters.find((parameter) => parameter.in === 'path' && parameter.name === name);
    return scanned ?? { name, in: 'path', required: true, schema: TEXT };
  });
  return [
    ...inPath,
    ...route.parameters.filter((parameter) => parameter.in !== 'path'),
    ...(path.startsWith(API_PREFIX) ? [LANGUAGE] : []),
    ...(!['public', 'link'].includes(route['x-access']) || route.operationId === 'signOut' ? [EXPECTED_CALLER] : []),
    ...conventionsOf(route).map(({ header: [name, description] }): ParameterObject => ({
      name,
      in: 'header',
      description,
      schema: TEXT,
    })),
  ];
}

export function successesOf(route: Route): Record<string, ResponseObject> {
  const responses = { ...route.responses };
  if ('202' in responses) responses[202] = headed(responses[202], 'Location', 'The new task’s address');
  for (const { answers } of conventionsOf(route)) Object.assign(responses, answers?.(responses[200]));
  return responses;
}
