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
      Russian, International and English draughts and 21 more games, against twelve computer
      levels, a person beside you, or online through a club's own server. It works offline, has no
      ads or tracking, and saves after every move.
    </p>
    <p xml:lang="ru">
      Русские, международные, английские шашки и ещё 21 игра: двенадцать уровней компьютера, игра
      вдвоём и по сети через сервер клуба. Работает без интернета, рекламы и слежки. Каждый ход
      сохраняется.
    </p>
    <p xml:lang="uz">
      Rus, xalqaro, ingliz shashkasi va yana 21 xil oʻyin: kompyuterning oʻn ikki darajasi, ikki
      kishilik oʻyin va klub serveri orqali onlayn oʻyin. Internetsiz ham ishlaydi, reklama va
      kuzatuv yoʻq. Har bir yurish saqlanadi.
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
