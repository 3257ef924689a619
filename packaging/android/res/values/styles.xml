<?xml version="1.0" encoding="utf-8"?>
<resources>
    <color name="icon_background">#0F6B5C</color>
    <!-- A dark theme has light icons in the system's bars, and the app paints dark behind them. -->
    <style name="Shashka" parent="@android:style/Theme.DeviceDefault.NoActionBar">
        <item name="android:windowBackground">@color/icon_background</item>
        <item name="android:windowSoftInputMode">stateAlwaysHidden|adjustResize</item>
    </style>
</resources>
