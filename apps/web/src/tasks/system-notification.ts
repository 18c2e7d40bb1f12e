import { ref } from 'vue';

// Browsers keep notifications for HTTPS and localhost. Elsewhere the tab's title brings the news.
const supported = isSecureContext && 'Notification' in window;

export const canOfferNotifications = ref(supported && Notification.permission === 'default');

export async function askForNotifications(): Promise<void> {
  canOfferNotifications.value = (await Notification.requestPermission()) === 'default';
}

export function notifySystem(news: { key: string; title: string; text: string }, open: () => unknown): void {
  if (!supported || Notification.permission !== 'granted') return;
  try {
    // With a tag, several hidden tabs show one notification between them.
    new Notification(news.title, { body: news.text, tag: news.key }).onclick = () => {
      window.focus();
      open();
    };
  } catch {
    // Chrome on Android grants the permission, but lets only a service worker use it.
  }
}
