export { AccessStreams } from './access-streams.js';
export { AccessGuard } from './access.guard.js';
export { Access, type AccessRule } from './access.js';
export { type Caller, callerOf, CurrentCaller } from './caller.js';
export { SESSION_COOKIE } from './cookies.js';
export { DatasetAccess } from './dataset-access.js';
export { IdentityModule } from './identity.module.js';
export { Revocations } from './revocations.js';
export { printSetupLink } from './setup-link.js';
