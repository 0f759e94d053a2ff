; The installer for Windows, for one user, so it needs no administrator's rights.
Unicode true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "deckprint"
OutFile "${PACKAGE}"
InstallDir "$LOCALAPPDATA\Programs\deckprint"
AutoCloseWindow true

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\deckprint"

Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

; Only the package's own files go, so that a deck which was saved beside them stays.
!macro RemovePackage
  nsExec::Exec "taskkill /F /IM deckprint-studio.exe"
  Pop $0
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\deckprint.exe"
  Delete "$INSTDIR\deckprint-studio.exe"
!macroend

Section
  !insertmacro RemovePackage
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\deckprint.lnk" "$INSTDIR\deckprint-studio.exe"
  CreateShortcut "$DESKTOP\deckprint.lnk" "$INSTDIR\deckprint-studio.exe"
  WriteRegStr HKCU "${ENTRY}" "DisplayName" "deckprint"
  WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "$INSTDIR\deckprint-studio.exe"
  WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  IfSilent +2
  Exec '"$INSTDIR\deckprint-studio.exe"'
SectionEnd

Section "Uninstall"
  !insertmacro RemovePackage
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\deckprint.lnk"
  Delete "$DESKTOP\deckprint.lnk"
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
