<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.shashka.Shashka</id>
  <name>Shashka</name>
  <name xml:lang="ru">Шашки</name>
  <summary>Play draughts against the computer or a friend</summary>
  <summary xml:lang="ru">Играйте в шашки с компьютером или с другом</summary>
  <summary xml:lang="uz">Kompyuter yoki doʻstingiz bilan shashka oʻynang</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>(MIT OR Apache-2.0) AND OFL-1.1</project_license>
  <description>
    <p>
      Russian, International, English and sixteen more kinds of draughts, against twelve computer
      levels or a person beside you. It works offline, has no ads or tracking, and saves after
      every move.
    </p>
    <p xml:lang="ru">
      Русские, международные, английские и ещё шестнадцать видов шашек: двенадцать уровней
      компьютера и игра вдвоём. Без интернета, рекламы и слежки. Каждый ход сохраняется.
    </p>
    <p xml:lang="uz">
      Rus, xalqaro, ingliz va yana oʻn olti xil shashka: kompyuterning oʻn ikki darajasi va
      ikki kishilik oʻyin. Internetsiz, reklamasiz va kuzatuvsiz. Har bir yurish saqlanadi.
    </p>
  </description>
  <launchable type="desktop-id">org.shashka.Shashka.desktop</launchable>
  <provides>
    <binary>shashka</binary>
    <binary>shashka-cli</binary>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
