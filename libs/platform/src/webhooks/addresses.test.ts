import { expect, it } from 'vitest';
import { guarded, isRefusedAddress, RefusedAddress } from './addresses.js';

// These only judge text: nothing is resolved, and nothing is connected to.
const isRefused = (host) => isRefusedAddress(new URL(`http://${host}/`).hostname);

it.each([
  '169.254.0.1',
  '0xa9fe0001',
  '2851995649',
  '169.254.1',
  '[fe80::1]',
  '[FEBF::1]',
  '[::ffff:169.254.0.1]',
  '[64:ff9b::169.254.0.1]',
])('refuses the link-local %s', (host) => expect(isRefused(host)).toBe(true));

it.each(['127.0.0.1', '10.0.0.7', '169.253.0.1', '[::1]', '[fec0::1]', 'hr.example.com'])('takes %s', (host) => {
  expect(isRefused(host)).toBe(false);
});

it('refuses a name if any of its addresses is link-local', () => {
  function outcomeOf(found, error = null) {
    let outcome;
    guarded((_name, _options, done) => done(error, found, 4))(
      'hr.example.com',
      {},
      (fault, given) => (outcome = fault ?? given),
    );
    return outcome;
  }
  expect(outcomeOf('10.0.0.7')).toBe('10.0.0.7');
  expect(outcomeOf('169.254.0.1')).toBeInstanceOf(RefusedAddress);
  expect(outcomeOf([{ address: '10.0.0.7' }, { address: 'fe80::1%eth0' }])).toBeInstanceOf(RefusedAddress);
  expect(outcomeOf(undefined, new Error('no such name')).message).toBe('no such name');
});
