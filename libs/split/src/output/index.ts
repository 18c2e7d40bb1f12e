import type { JobContext, Question, SplitOptions } from '#contract';
import type { Plan } from '../plan/plan.js';
import type { Destination } from './destination.js';
import { resultZipOf } from './result-zip.js';
import { reviewOf } from './review.js';

/** `aids` are what a review shows beside the part. */
export const destinationOf = (
  plan: Plan,
  aids: Pick<Question, 'items' | 'hidden_columns'>,
  options: SplitOptions,
  context: JobContext,
): Destination =>
  options.review && !options.confirm ? reviewOf(plan, aids, options, context) : resultZipOf(plan, context);
