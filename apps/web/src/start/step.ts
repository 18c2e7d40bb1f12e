import type { Component } from 'vue';
import type { Router } from 'vue-router';

export interface Offer {
  label: string;
  icon?: Component;
  take: (router: Router) => Promise<unknown>;
}

/** What to do now, in a sentence, with the buttons that the page does not have already. */
export interface Step {
  text: string;
  offers?: Offer[];
}

export const offerToOpen = (label: string, path: string): Offer => ({ label, take: (router) => router.push(path) });
