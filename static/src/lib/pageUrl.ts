/** Maps an address such as `lessons?start` to this host's. A static host needs the extension. */
export function getPageUrl(address: string): string {
  return IS_SITE ? address.replace(/^\w+/, "$&.html") : address;
}
