<?xml version="1.0" encoding="utf-8"?>
<!-- A crown cut out of a disc, for themed icons. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp" android:height="108dp" android:viewportWidth="108" android:viewportHeight="108">
    <path android:fillColor="#000000" android:fillType="evenOdd"
        android:pathData="M54,29a25,25 0,1 0,0 50a25,25 0,1 0,0 -50zM42,61l-3,-16l9,6l6,-11l6,11l9,-6l-3,16zM42,64h24v4h-24z" />
</vector>
