import {
  type CallHandler,
  type ExecutionContext,
  Inject,
  Injectable,
  type NestInterceptor,
  PayloadTooLargeException,
} from '@nestjs/common';
import type { Request } from 'express';
import { catchError, type Observable } from 'rxjs';
import { Refusal, text } from '#contract';
import { MEGABYTE, SETTINGS, type Settings } from '#platform';
import { uploadLimitOf } from './upload-storage.js';

/** Room for the other fields and the multipart framing. */
const FORM_BYTES = MEGABYTE;

/** Refuses a file past the limit: at once where the request declares its length, else when multer has counted. */
@Injectable()
export class UploadLimitInterceptor implements NestInterceptor {
  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = context.switchToHttp().getRequest<Request>();
    const uploadBytes = uploadLimitOf(request, this.settings.limits.uploadBytes);
    const tooLarge = (): Refusal =>
      new Refusal('file_too_large', text('file_too_large', { megabytes: uploadBytes / MEGABYTE }));
    const declared = Number(request.get('Content-Length'));
    if (declared > uploadBytes + FORM_BYTES) throw tooLarge();
    return next.handle().pipe(
      catchError((error: unknown) => {
        throw error instanceof PayloadTooLargeException ? tooLarge() : error;
      }),
    );
  }
}
