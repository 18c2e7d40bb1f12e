import type * as Swagger from '@nestjs/swagger';

export type SwaggerDecorators = typeof Swagger;
type Describe = (swagger: SwaggerDecorators) => MethodDecorator[];

const waiting: ((swagger: SwaggerDecorators) => void)[] = [];

/** Swagger is slow to load and seldom needed, so its decorators wait until the document is asked for. */
export const Described = (describe: Describe): ClassDecorator & MethodDecorator =>
  ((...target: Parameters<MethodDecorator>) => {
    waiting.push((swagger) => describe(swagger).forEach((decorate) => decorate(...target)));
  }) as ClassDecorator & MethodDecorator;

export function applyDescriptions(swagger: SwaggerDecorators): void {
  for (const apply of waiting.splice(0)) apply(swagger);
}
