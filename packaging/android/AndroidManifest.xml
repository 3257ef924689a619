<?xml version="1.0" encoding="utf-8"?>
<!-- For the build without the SDK. The other build's is in Cargo.toml; a test keeps them alike. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.shashka.Shashka">
    <uses-sdk android:minSdkVersion="26" android:targetSdkVersion="34" />
    <uses-permission android:name="android.permission.INTERNET" />
    <application android:label="@string/app_name" android:icon="@mipmap/icon"
        android:theme="@style/Shashka" android:hasCode="false" android:extractNativeLibs="true">
        <activity android:name="android.app.NativeActivity" android:exported="true"
            android:launchMode="singleTask" android:resizeableActivity="true"
            android:configChanges="orientation|screenSize|smallestScreenSize|screenLayout|keyboard|keyboardHidden|navigation|density|uiMode|locale|layoutDirection|fontScale">
            <meta-data android:name="android.app.lib_name" android:value="shashka_app" />
            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
            </intent-filter>
        </activity>
    </application>
</manifest>
