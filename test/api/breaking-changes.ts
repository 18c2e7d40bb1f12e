import { operationsOf } from './document.js';

const BOUNDS = ['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems', 'pattern'];

/** What a document promises to a client, and what it demands of one, each as a sentence about a place. */
function termsOf(document) {
  const promises = new Set();
  const demands = new Map();
  const demand = (place, what) => demands.set(`${place} ${what}`, place);

  function walk(schema, place, isInput) {
    if (schema.$ref) return walk(document.components.schemas[schema.$ref.split('/').pop()], place, isInput);
    promises.add(place);
    for (const branch of schema.anyOf ?? schema.oneOf ?? schema.allOf ?? []) walk(branch, place, isInput);
    for (const [name, field] of Object.entries(schema.properties ?? {})) walk(field, `${place}.${name}`, isInput);
    for (const each of [schema.items, schema.additionalProperties]) if (each) walk(each, `${place}[]`, isInput);
    for (const value of schema.enum ?? []) promises.add(`${place} can be ${value}`);

    const [types, required] = [[schema.type ?? []].flat(), schema.required ?? []];
    if (isInput) {
      for (const type of types) promises.add(`${place} takes ${type}`);
      for (const name of required) demand(place, `needs ${name}`);
      for (const bound of BOUNDS) if (bound in schema) demand(place, `has ${bound} ${schema[bound]}`);
    } else {
      for (const type of types) demand(place, `gives ${type}`);
      for (const name of required) promises.add(`${place} always has ${name}`);
    }
  }

  function walkContent({ content = {} }, place, isInput) {
    promises.add(place);
    for (const [type, { schema }] of Object.entries(content)) walk(schema, `${place} ${type}`, isInput);
  }

  for (const { method, path, operationId, parameters = [], requestBody = {}, responses, ...more } of operationsOf(
    document,
  )) {
    const route = `${method} ${path}`;
    promises.add(route).add(`${route} is named ${operationId}`).add(`${route} is for ${more['x-access']}`);
    for (const { name, schema, required } of parameters) {
      walk(schema, `${route} parameter ${name}`, true);
      if (required) demand(route, `needs ${name}`);
    }
    if (requestBody.required) demand(route, 'needs a body');
    walkContent(requestBody, `${route} body`, true);
    for (const [status, response] of Object.entries(responses)) walkContent(response, `${route} ${status}`, false);
  }
  return { promises, demands };
}

/** What would break a client made from `before`: a promise that is gone, or a new demand on a place that it knows. */
export function breakingChanges(before, after) {
  const [old, now] = [termsOf(before), termsOf(after)];
  const broken = [...old.promises].filter((promise) => !now.promises.has(promise));
  const added = [...now.demands].filter(([demand, place]) => old.promises.has(place) && !old.demands.has(demand));
  return [...broken.map((promise) => `No longer: ${promise}`), ...added.map(([demand]) => `Now: ${demand}`)];
}
