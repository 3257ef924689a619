package org.shashka.Shashka;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import android.provider.OpenableColumns;
import java.io.File;
import java.io.FileNotFoundException;
import java.util.List;

/** Lets the app that the player chose read one shared file. Android refuses to pass a path between apps. */
public final class ShareProvider extends ContentProvider {
    static final String FOLDER = "sharing";
    private static final String AUTHORITY = "org.shashka.Shashka.share";

    static Uri uriOf(File file) {
        return Uri.parse("content://" + AUTHORITY + "/" + file.getParentFile().getName() + "/" + file.getName());
    }

    /** With a type of text, a picker would add .txt to a PDN file's name. */
    static String typeOf(String name) {
        if (name.endsWith(".png")) return "image/png";
        if (name.endsWith(".pdf")) return "application/pdf";
        if (name.endsWith(".csv")) return "text/csv";
        return name.endsWith(".zip") ? "application/zip" : "application/octet-stream";
    }

    @Override
    public boolean onCreate() {
        return true;
    }

    @Override
    public String getType(Uri uri) {
        return typeOf(String.valueOf(uri.getLastPathSegment()));
    }

    @Override
    public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
        File file = fileOf(uri);
        if (file == null || !mode.equals("r")) throw new FileNotFoundException(uri.toString());
        return ParcelFileDescriptor.open(file, ParcelFileDescriptor.MODE_READ_ONLY);
    }

    @Override
    public Cursor query(Uri uri, String[] wanted, String selection, String[] arguments, String order) {
        File file = fileOf(uri);
        if (file == null) return null;
        String[] columns = wanted != null ? wanted : new String[] {OpenableColumns.DISPLAY_NAME, OpenableColumns.SIZE};
        Object[] row = new Object[columns.length];
        for (int at = 0; at < columns.length; at++) {
            if (OpenableColumns.DISPLAY_NAME.equals(columns[at])) row[at] = file.getName();
            if (OpenableColumns.SIZE.equals(columns[at])) row[at] = file.length();
        }
        MatrixCursor cursor = new MatrixCursor(columns);
        cursor.addRow(row);
        return cursor;
    }

    @Override
    public Uri insert(Uri uri, ContentValues values) {
        return null;
    }

    @Override
    public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
        return 0;
    }

    @Override
    public int delete(Uri uri, String selection, String[] arguments) {
        return 0;
    }

    /** Returns null for any address that is not one of the app's own making. */
    private File fileOf(Uri uri) {
        List<String> parts = uri.getPathSegments();
        if (parts.size() != 2 || !parts.get(0).matches("[0-9a-f]+") || !parts.get(1).matches("\\w[\\w.-]*")) return null;
        return new File(getContext().getCacheDir(), FOLDER + "/" + parts.get(0) + "/" + parts.get(1));
    }
}
