import { clipboard, Menu, type MenuItemConstructorOptions as Item, type WebContents } from 'electron';
import { desktopViews } from '../hub/contract/desktop.ts';

export function setMenus(show: (view: string) => void): void {
  const go = (label: string, accelerator: string, view: string): Item => ({
    label,
    accelerator,
    click: () => show(view),
  });
  const first: Item[] = process.platform === 'darwin' ? [{ role: 'appMenu' }] : [];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...first,
      { role: 'fileMenu' },
      { role: 'editMenu' },
      {
        label: 'View',
        submenu: [
          { role: 'reload' },
          { type: 'separator' },
          { role: 'resetZoom' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { type: 'separator' },
          { role: 'togglefullscreen' },
        ],
      },
      {
        label: 'Go',
        submenu: [
          go('Inbox', 'CmdOrCtrl+1', desktopViews.inbox),
          go('Agents', 'CmdOrCtrl+2', desktopViews.agents),
          go('Settings', 'CmdOrCtrl+,', desktopViews.settings),
        ],
      },
      { role: 'windowMenu' },
    ]),
  );
}

/** Electron gives a page none. */
export function addContextMenu(contents: WebContents): void {
  contents.on('context-menu', (_, { isEditable, selectionText, linkURL }) => {
    const roles = isEditable
      ? (['cut', 'copy', 'paste', 'selectAll'] as const)
      : selectionText
        ? (['copy'] as const)
        : [];
    const items: Item[] = roles.map((role) => ({ role }));
    if (linkURL) items.push({ label: 'Copy Link', click: () => void clipboard.writeText(linkURL) });
    if (items.length > 0) Menu.buildFromTemplate(items).popup();
  });
}
