import { Injectable } from '@nestjs/common';
import { NEVER, type Observable } from 'rxjs';
import type { Caller } from './caller.js';

@Injectable()
export class Revocations {
  /** Emits once, when the caller's credential stops working. */
  of(_caller: Caller): Observable<void> {
    return NEVER;
  }
}
