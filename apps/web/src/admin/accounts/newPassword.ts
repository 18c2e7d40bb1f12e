/** 32 signs, without those that are mistaken for one another when read out or copied by hand. */
const SIGNS = 'abcdefghijkmnpqrstuvwxyz23456789';

const group = (): string => Array.from(crypto.getRandomValues(new Uint8Array(4)), (byte) => SIGNS[byte % 32]).join('');

/** 80 random bits, such as `k7mq-2xwd-9fhe-ta4c`. */
export const newPassword = (): string => Array.from({ length: 4 }, group).join('-');
