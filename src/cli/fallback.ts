import type { Command } from 'commander';
import type { Business } from '../business/business.js';
import { loadBusinesses } from '../business/load.js';
import { readSettings, SetupError } from '../desk/settings.js';

const HOW_TO_INSTALL = `
To install it:
  1. In the Twilio Console, create a TwiML Bin and paste in the TwiML above.
  2. In the phone number's voice configuration, set "Primary handler fails" to that Bin.
  3. Do this again whenever the staff list changes.
Messages left while the server is down are in the Console's call recordings.
`;

export function addFallbackCommand(program: Command): void {
  program
    .command('fallback')
    .description('print the TwiML that rings staff and takes a message while the server is down')
    .argument('[business]', 'the id of the business, when there are several')
    .option('--after <url>', 'TwiML to run after the message, such as a second Bin that hangs up')
    .action(async (businessId: string | undefined, { after }: { after?: string }) => {
      if (after && !URL.canParse(after)) throw new SetupError('--after must be a URL.');
      const { businessPath, publicUrl } = readSettings(process.env, { typed: true });
      const business = choose(loadBusinesses(businessPath), businessId);
      const { outageTwiml } = await import('../server/outage.js');
      process.stdout.write(`${outageTwiml(business, { publicUrl, afterUrl: after })}\n`);
      process.stderr.write(HOW_TO_INSTALL);
    });
}

function choose(businesses: Business[], id: string | undefined): Business {
  const [only, ...others] = id ? businesses.filter((business) => business.id === id) : businesses;
  if (only && others.length === 0) return only;
  throw new SetupError(`Name one of these businesses: ${businesses.map((business) => business.id).join(', ')}.`);
}
