/** Every operation of an OpenAPI document, with its method and path. */
export const operationsOf = (document) =>
  Object.entries(document.paths).flatMap(([path, routes]) =>
    Object.entries(routes).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
