import { Module } from '@nestjs/common';
import { IntakeModule } from '../intake/intake.module.js';
import { LinkedPartController } from './linked-part.controller.js';
import { LinksController } from './links.controller.js';
import { MailSetupController } from './mail-setup.controller.js';
import { Mailing } from './mailing.js';
import { RecipesController } from './recipes.controller.js';
import { RecipientsController } from './recipients.controller.js';
import { SendController } from './send.controller.js';

/** Gets a split's parts to their people. */
@Module({
  imports: [IntakeModule],
  controllers: [
    RecipientsController,
    LinksController,
    LinkedPartController,
    SendController,
    MailSetupController,
    RecipesController,
  ],
  providers: [Mailing],
})
export class DeliveryModule {}
