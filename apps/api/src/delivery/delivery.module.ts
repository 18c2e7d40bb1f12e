import { Module } from '@nestjs/common';
import { IntakeModule } from '../intake/intake.module.js';
import { LinkedPartController } from './linked-part.controller.js';
import { LinksController } from './links.controller.js';
import { RecipientsController } from './recipients.controller.js';

/** Gets a split's parts to their people. */
@Module({
  imports: [IntakeModule],
  controllers: [RecipientsController, LinksController, LinkedPartController],
})
export class DeliveryModule {}
